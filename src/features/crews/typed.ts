import { z } from "zod";
import type { Fence } from "#core/survey/crews/fence.ts";
import { readLength } from "#core/survey/drawing/typed-numbers.ts";
import { readTypedPosition } from "#core/survey/typed-position.ts";
import { i18n } from "#src/i18n/i18n.ts";

export const typedNumber = (rules: z.ZodNumber) =>
  z
    .string()
    .transform((text) => {
      const read = readLength(text, "metre", { notation: "degrees", decimalComma: i18n.language === "ru-RU" });
      return typeof read === "string" ? NaN : read[0];
    })
    .pipe(rules);

export const fenceText = (fence: Fence): string =>
  fence.map(([longitude, latitude]) => `${latitude.toFixed(8)}, ${longitude.toFixed(8)}`).join("\n");

/** A latitude and a longitude on each line. `badLine` is the first that is neither that nor empty. */
export function readFence(text: string): { fence: Fence; badLine?: number } {
  const fence: Fence = [];
  for (const [at, line] of text.split("\n").entries()) {
    if (!line.trim()) continue;
    const { north = NaN, east = NaN, height = null } = readTypedPosition(line) ?? {};
    // A corner's number before its coordinates, or one coordinate with a decimal comma, would pass for a place.
    const isDoubtful = (height !== null && Number.isInteger(north)) || /^-?\d+,\d+$/.test(line.trim());
    if (isDoubtful || !(Math.abs(north) <= 85 && Math.abs(east) <= 180)) return { fence, badLine: at + 1 };
    if (String(fence.at(-1)) !== String([east, north])) fence.push([east, north]);
  }
  return { fence: fence.length > 1 && String(fence[0]) === String(fence.at(-1)) ? fence.slice(0, -1) : fence };
}
