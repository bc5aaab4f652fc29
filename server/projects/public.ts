export {
  createProject,
  findProjectFolder,
  findSampleProjectId,
  ifProjectLives,
  offerProjectSystem,
  placeOfProjects,
  readProject,
  readProjectFolder,
  recordLayers,
} from "./projects.ts";
