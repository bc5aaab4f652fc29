export const BRAND_ERRORS = {} as const;
