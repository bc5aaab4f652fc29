export const SHARE_ERRORS = {} as const;
