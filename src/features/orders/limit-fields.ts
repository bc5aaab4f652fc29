import { z } from "zod";
import { halfWidth } from "#core/contract/money.ts";
import { type Limits, ORDER_LIMITS } from "#core/contract/schemas/orders.ts";

const GIB = 2 ** 30;
const typed = z.string().trim().overwrite(halfWidth);

export const wholeField = (most: number) => typed.regex(/^\d+$/).transform(Number).pipe(z.int().min(1).max(most));

/** An empty field is null. "1,000" could be one or a thousand, so a decimal comma takes at most two digits. */
export const LIMIT_FIELDS = {
  quotaBytes: typed
    .regex(/^(?:\d{1,6}(?:\.\d+|,\d\d?)?)?$/)
    .transform((text) => (text ? Math.round(Number(text.replace(",", ".")) * GIB) : null)),
  memberLimit: z
    .string()
    .transform((text) => text.trim() || null)
    .pipe(wholeField(ORDER_LIMITS.members).nullable()),
};

export const limitTexts = ({ quotaBytes, memberLimit }: Limits) => ({
  quotaBytes: quotaBytes === null ? "" : shortest(quotaBytes),
  memberLimit: String(memberLimit ?? ""),
});

/** In gigabytes, with the fewest places that give back the same bytes. */
function shortest(bytes: number): string {
  for (let places = 0; ; places++) {
    const text = (bytes / GIB).toFixed(places);
    if (Math.round(Number(text) * GIB) === bytes) return text;
  }
}
