export { forgetArchivedAuthors, restoreArchivedAuthors } from "./archive.ts";
export type { Auth } from "./auth.ts";
export { disabledAmong, enabledUser, namesOf } from "./directory.ts";
