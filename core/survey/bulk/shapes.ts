import { z } from "zod";

// What all kinds of manifest are made of.

export const MANIFEST_VERSION = 1;

const number = z.number();
export const whole = z.int().min(0);
export const span = z.tuple([whole, whole]);
/** Its offset and its length. */
export type Span = z.infer<typeof span>;

export const triple = z.tuple([number, number, number]);
/** East, north and up: the order of x, y and z wherever three numbers stand together. */
export type Triple = z.infer<typeof triple>;
export const box = z.tuple([number, number, number, number, number, number]);
/** The three least, and then the three greatest. */
export type Box = z.infer<typeof box>;
export const range = z.tuple([number, number]);
/** 4 by 4, column by column, as glTF has it. */
export const matrix = z.array(number).length(16);

export const common = {
  version: z.literal(MANIFEST_VERSION),
  outline: z.array(range).describe("A ring of east and north."),
};

export const storedNote = z.object({
  code: z.string(),
  level: z.enum(["info", "warning"]),
  params: z.record(z.string(), z.union([z.string(), number])).optional(),
});
