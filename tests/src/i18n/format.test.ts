import { expect, it, onTestFinished } from "vitest";
import { formatDate, formatSize } from "#src/i18n/format.ts";
import { i18n } from "#src/i18n/i18n.ts";

it.each([
  [0, "0.00 B"],
  [1023, "1023.00 B"],
  [1024, "1.00 KB"],
  [1536, "1.50 KB"],
  [1_048_575, "1.00 MB"],
  [5_000_000, "4.77 MB"],
  [2 ** 30, "1.00 GB"],
  [2 ** 40, "1.00 TB"],
  [2 ** 51, "2048.00 TB"],
])("shows %d bytes as %s", (bytes, text) => {
  expect(formatSize(bytes)).toBe(text);
});

it("writes a size's unit in Russian letters for a Russian reader", async () => {
  const before = i18n.language;
  onTestFinished(() => void i18n.changeLanguage(before));
  await i18n.changeLanguage("ru-RU");
  expect([1536, 2 ** 30].map(formatSize)).toEqual(["1.50 КБ", "1.00 ГБ"]);
});

it("shows a time as YYYY-MM-DD HH:mm:ss, locally", () => {
  const time = new Date(2026, 2, 4, 17, 6, 7);
  expect([time, time.getTime(), time.toISOString()].map(formatDate)).toEqual(Array(3).fill("2026-03-04 17:06:07"));
});

it.each([null, undefined, "", "not a date"])("shows the time %j as a dash", (time) => {
  expect(formatDate(time)).toBe("-");
});
