export const ORDER_ERRORS = {} as const;
