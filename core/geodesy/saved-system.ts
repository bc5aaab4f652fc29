import { z } from "zod";
import { Refusal } from "./refusal.ts";
import { type CoordinateSystem, HEIGHT_KINDS, LENGTH_UNITS } from "./system.ts";

const name = z.string().min(1).max(255);
const accuracy = z.number().nonnegative().nullable();

const savedSystem = z.object({
  version: z.literal(1),
  kind: z.enum(["projected", "geographic", "local"]),
  name,
  epsg: z.int().nullable(),
  projection: z.string(),
  datum: z.object({
    name: name.nullable(),
    shift: z.discriminatedUnion("kind", [
      z.object({ kind: z.literal("equal"), accuracy }),
      z.object({ kind: z.literal("helmert"), values: z.array(z.number()), accuracy, name: name.nullable() }),
      z.object({ kind: z.literal("unknown") }),
    ]),
  }),
  unit: z.enum(LENGTH_UNITS),
  height: z.object({ kind: z.enum(HEIGHT_KINDS), datum: name.nullable() }),
  area: z.tuple([z.number(), z.number(), z.number(), z.number()]).nullable(),
}) satisfies z.ZodType<CoordinateSystem>;

export function systemOfJson(text: string): CoordinateSystem {
  let saved: { version?: unknown };
  try {
    saved = JSON.parse(text) as typeof saved;
  } catch {
    throw new Refusal("systemUnreadable");
  }
  if (typeof saved.version === "number" && saved.version > 1) throw new Refusal("systemFromNewerVersion");
  const { data, error } = savedSystem.safeParse(saved);
  if (!data) throw new Refusal("systemBadSaved", { field: error.issues[0]!.path.join(".") });
  return data;
}
