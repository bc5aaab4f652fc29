export {
  createProject,
  findProjectFolder,
  findSampleProjectId,
  followPlacement,
  ifProjectLives,
  placeOfProjects,
  readProject,
  readProjectFolder,
  recordLayers,
} from "./projects.ts";
