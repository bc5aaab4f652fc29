export const USER_ERRORS = {
  emailTaken: { code: "CP00302001", status: 409 },
  signUpClosed: { code: "CP00302002", status: 409 },
  accountDisabled: { code: "CP00302003", status: 409 },
  lastAdministrator: { code: "CP00302004", status: 409 },
  resetLinkInvalid: { code: "CP00302005", status: 400 },
  wrongPassword: { code: "CP00302006", status: 400 },
  sessionNeeded: { code: "CP00302007", status: 403 },
  mailNotSet: { code: "CP00302008", status: 409 },
  passwordCommon: { code: "CP00302009", status: 400 },
} as const;
