export const CREW_ERRORS = {
  deviceTokenInvalid: { code: "CS00901001", status: 401 },
  tooManyDevices: { code: "CS00901002", status: 409 },
  tooManyWarnings: { code: "CS00901003", status: 409 },
  fenceUnsound: { code: "CS00901004", status: 400 },
  deviceIsPersonal: { code: "CS00901005", status: 409 },
} as const;
