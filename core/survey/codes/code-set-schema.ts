import { z } from "zod";
import { CODE_GEOMETRIES, type CodeSet, MARKS, MOST_RULES } from "./code-set.ts";
import { SYMBOL_NAMES } from "#core/survey/symbols.ts";

const text = z.string().max(255);
const words = z.array(text.min(1)).max(100);

export const codeSet = z.strictObject({
  name: text,
  marks: z.record(z.enum(MARKS), words),
  joining: z.enum(["order", "marks"]),
  longestStep: z.number().positive().nullable(),
  rules: z
    .array(
      z.strictObject({
        code: text.min(1),
        aliases: words,
        description: text,
        layer: text,
        geometry: z.enum(CODE_GEOMETRIES),
        symbol: z.enum(SYMBOL_NAMES).nullable(),
        colour: z.string().regex(/^#[0-9a-f]{6}$/),
      }),
    )
    .max(MOST_RULES),
}) satisfies z.ZodType<CodeSet>;
