import type { TFunction } from "i18next";
import { formatSize } from "./format.ts";

/** How full a space is. A null quota is no limit. */
export function usageText(t: TFunction, usedBytes: number, quotaBytes: number | null): string {
  const used = formatSize(usedBytes);
  return quotaBytes === null
    ? t("account.used", { used })
    : t("account.usedOf", { used, quota: formatSize(quotaBytes) });
}
