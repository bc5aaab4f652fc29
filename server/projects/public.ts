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
  recordLayers,
} from "./projects.ts";
