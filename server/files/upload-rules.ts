import { formatSize } from "#core/contract/format-size.ts";
import { LIMITS } from "#core/contract/limits.ts";
import { ApiError } from "#server/platform/api-error.ts";
import type { Config } from "#server/platform/config.ts";

/** `Cs` is half of a surrogate pair, which no encoding can hold. */
const UNFIT_NAME = /[/\\\p{Cc}\p{Cs}]|^\.{0,2}$/u;

/** Returns the name as it will be stored. macOS hands over "й" as two characters. */
export function checkUpload({ uploadWindow }: Config, given: string, size: number): string {
  const name = given.normalize("NFC").trim();
  if (name.length > LIMITS.nameLength || UNFIT_NAME.test(name)) {
    throw new ApiError("nameInvalid", { limit: LIMITS.nameLength });
  }
  if (size > LIMITS.uploadBytes) throw new ApiError("fileTooLarge", { limit: formatSize(LIMITS.uploadBytes) });

  if (uploadWindow) {
    const { from, to, timeZone, phone } = uploadWindow;
    const now = new Date().toLocaleTimeString("en-GB", { timeZone, hour: "2-digit", minute: "2-digit" });
    const isOpen = from < to ? now >= from && now < to : now >= from || now < to;
    if (!isOpen) throw new ApiError("outsideUploadWindow", { from, to, phone });
  }
  return name;
}
