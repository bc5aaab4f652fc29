import type { Auth } from "#server/accounts/public.ts";
import type { Domain } from "#server/platform/domain.ts";
import type { Platform } from "#server/platform/platform.ts";

export function usersDomain(_platform: Platform, _auth: Auth): Domain {
  return { routes: [] };
}
