import { formatSize } from "#core/contract/format-size.ts";
import { LIMITS } from "#core/contract/limits.ts";
import { ApiError } from "#server/platform/api-error.ts";
import type { Config } from "#server/platform/config.ts";
import { checkName } from "./names.ts";

/** Returns the name as it will be stored. */
export function checkUpload({ uploadWindow }: Config, given: string, size: number): string {
  const name = checkName(given);
  if (size > LIMITS.uploadBytes) throw new ApiError("fileTooLarge", { limit: formatSize(LIMITS.uploadBytes) });

  if (uploadWindow) {
    const { from, to, timeZone, phone } = uploadWindow;
    const now = new Date().toLocaleTimeString("en-GB", { timeZone, hour: "2-digit", minute: "2-digit" });
    const isOpen = from < to ? now >= from && now < to : now >= from || now < to;
    if (!isOpen) throw new ApiError("outsideUploadWindow", { from, to, phone });
  }
  return name;
}
