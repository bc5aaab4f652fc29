import type { Domain } from "#server/platform/domain.ts";
import type { Platform } from "#server/platform/platform.ts";

export function publicPagesDomain(_platform: Platform): Domain {
  return { routes: [] };
}
