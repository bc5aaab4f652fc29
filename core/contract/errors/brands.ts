export const BRAND_ERRORS = {
  noProvider: { code: "CP00302101", status: 409 },
  providerUnreachable: { code: "CP00302102", status: 502 },
  providerDenied: { code: "CP00302103", status: 400 },
  providerFailed: { code: "CP00302104", status: 502 },
  providerReturnInvalid: { code: "CP00302105", status: 400 },
  providerEmailUnverified: { code: "CP00302106", status: 409 },
  providerNoAccount: { code: "CP00302107", status: 409 },
  providerNotConnected: { code: "CP00302108", status: 409 },
  identityTaken: { code: "CP00302109", status: 409 },
  noPassword: { code: "CP00302110", status: 409 },
  regionNotServed: { code: "CP00302111", status: 409 },
} as const;
