export { recordActivity } from "./activity.ts";
export { archiveActivity, restoreArchivedActivity } from "./archive.ts";
