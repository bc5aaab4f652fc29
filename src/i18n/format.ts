import dayjs from "dayjs";
import { formatSize as sizeWith } from "#core/contract/format-size.ts";
import { i18n } from "./i18n.ts";

export const formatSize = (bytes: number): string => sizeWith(bytes, (unit) => i18n.t(`units.size.${unit}`));

/** In the browser's time zone. */
export function formatDate(time: string | number | Date | null | undefined): string {
  const date = dayjs(time ?? "");
  return date.isValid() ? date.format("YYYY-MM-DD HH:mm:ss") : "-";
}
