import { readFileSync } from "node:fs";
import { ApiError } from "#server/platform/api-error.ts";
import { COMMON_PASSWORDS_FILE } from "#server/platform/locations.ts";

let common: Set<string> | undefined;

/** For a password that is being chosen. One that is in use already still signs in. */
export function refuseCommonPassword(password: string): void {
  common ??= new Set(readFileSync(COMMON_PASSWORDS_FILE, "utf8").split(/\r?\n/));
  // The list is in lower case, and the hash takes full-width letters for plain ones.
  if (common.has(password.normalize("NFKC").toLowerCase())) throw new ApiError("passwordCommon");
}
