import { FOLDER_ERRORS } from "./errors/folders.ts";
import { GROUP_ERRORS } from "./errors/groups.ts";
import { SHARE_ERRORS } from "./errors/shares.ts";
import { USER_ERRORS } from "./errors/users.ts";
import { BRAND_ERRORS } from "./errors/brands.ts";
import { CREW_ERRORS } from "./errors/crews.ts";
import { ORDER_ERRORS } from "./errors/orders.ts";
import { PUBLIC_PAGE_ERRORS } from "./errors/public-pages.ts";
/**
 * Each error is named for its situation, and has a text `errors.<code>` in every language.
 * An error envelope's `data` is `{ params }`, the values that its text takes.
 */
export const ERRORS = {
  unexpected: { code: "C00099999", status: 500 },
  diskFull: { code: "C00099998", status: 507 },
  invalidRequest: { code: "C00001001", status: 400 },
  notSignedIn: { code: "C00001002", status: 401 },
  forbidden: { code: "C00001003", status: 403 },
  notFound: { code: "C00001004", status: 404 },
  requestTooLarge: { code: "C00001005", status: 413 },
  tooManyAttempts: { code: "C00001006", status: 429 },
  /** Its `data` also has the `note` that says why. */
  inputRefused: { code: "C00001007", status: 422 },
  requestTooDeep: { code: "C00001008", status: 400 },
  fromAnotherSite: { code: "C00001009", status: 403 },
  wrongCredentials: { code: "CP00301001", status: 400 },
  foreignRedirect: { code: "CP00301002", status: 400 },
  signOnCodeInvalid: { code: "CP00301003", status: 400 },
  setupLinkInvalid: { code: "CP00301004", status: 400 },
  nameTaken: { code: "CS00401005", status: 409 },
  quotaExceeded: { code: "CS00401007", status: 409 },
  nameInvalid: { code: "CS00401009", status: 400 },
  fileTooLarge: { code: "CS00401010", status: 413 },
  uploadIncomplete: { code: "CS00401011", status: 409 },
  uploadGone: { code: "CS00401012", status: 410 },
  addressExpired: { code: "CS00401013", status: 410 },
  editClash: { code: "CS00402001", status: 409 },
  importBusy: { code: "CS00402002", status: 409 },
  setupClash: { code: "CS00402003", status: 409 },
  changedByOthers: { code: "CS00402004", status: 409 },
  roadInUse: { code: "CS00406001", status: 409 },
  roadClash: { code: "CS00406002", status: 409 },
  /** Takes `from`, `to` and `phone`. */
  outsideUploadWindow: { code: "CS00501004", status: 409 },
  tooManyTileHosts: { code: "CS00701001", status: 409 },
  ...FOLDER_ERRORS,
  ...USER_ERRORS,
  ...GROUP_ERRORS,
  ...SHARE_ERRORS,
  ...PUBLIC_PAGE_ERRORS,
  ...ORDER_ERRORS,
  ...CREW_ERRORS,
  ...BRAND_ERRORS,
} as const;

export type ErrorName = keyof typeof ERRORS;
