export { startPhotoRun } from "./job.ts";
export { findTask, loadTask } from "./stored-task.ts";
