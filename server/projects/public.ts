export {
  announceProject,
  createProject,
  findProjectFolder,
  findSampleProjectId,
  followPlacement,
  ifProjectLives,
  freeProjectName,
  projectFootprints,
  readProject,
  readProjectFolder,
  recordLayers,
} from "./projects.ts";
