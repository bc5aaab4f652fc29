export const CREW_ERRORS = {} as const;
