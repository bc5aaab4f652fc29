export const SHARE_ERRORS = {
  /** Unknown, revoked or ended: a visitor is not told which. */
  shareGone: { code: "CS00405001", status: 404 },
  shareExpired: { code: "CS00405002", status: 410 },
  sharePasswordNeeded: { code: "CS00405003", status: 403 },
  sharePasswordWrong: { code: "CS00405004", status: 400 },
  shareViewOnly: { code: "CS00405005", status: 403 },
  shareExpiryPast: { code: "CS00405006", status: 400 },
  shareOfRoot: { code: "CS00405007", status: 400 },
} as const;
