import dayjs from "dayjs";

export { formatSize } from "#core/contract/format-size.ts";

/** In the browser's time zone. */
export function formatDate(time: string | number | Date | null | undefined): string {
  const date = dayjs(time ?? "");
  return date.isValid() ? date.format("YYYY-MM-DD HH:mm:ss") : "-";
}
