export const FOLDER_ERRORS = {} as const;
