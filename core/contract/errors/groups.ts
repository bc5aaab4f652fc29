export const GROUP_ERRORS = {} as const;
