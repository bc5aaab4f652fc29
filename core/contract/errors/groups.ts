export const GROUP_ERRORS = {
  invitationUnknown: { code: "CS00404001", status: 400 },
  invitationExpired: { code: "CS00404002", status: 410 },
  invitationBarred: { code: "CS00404003", status: 409 },
  ownerCannotLeave: { code: "CS00404004", status: 409 },
  memberNotBelow: { code: "CS00404005", status: 409 },
  notAMember: { code: "CS00404006", status: 409 },
  tooManyGroups: { code: "CS00404007", status: 409 },
  invitationSuspended: { code: "CS00404008", status: 409 },
  ownerNotDisabled: { code: "CS00404009", status: 409 },
  memberDisabled: { code: "CS00404010", status: 409 },
} as const;
