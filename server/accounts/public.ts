export { forgetArchivedAuthors, restoreArchivedAuthors } from "./archive.ts";
export { disabledAmong, enabledUser, namesOf } from "./directory.ts";
