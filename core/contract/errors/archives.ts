export const ARCHIVE_ERRORS = {} as const;
