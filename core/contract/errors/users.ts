export const USER_ERRORS = {} as const;
