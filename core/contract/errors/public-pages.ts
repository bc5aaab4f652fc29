export const PUBLIC_PAGE_ERRORS = {} as const;
