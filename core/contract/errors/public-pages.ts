export const PUBLIC_PAGE_ERRORS = {
  tooManySensorEntries: { code: "CS00801001", status: 409 },
  sensorEntryOpenAlready: { code: "CS00801002", status: 409 },
} as const;
