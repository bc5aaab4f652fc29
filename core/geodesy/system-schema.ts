import { z } from "zod";
import { calibration, geoid, shiftGrid } from "./refinement-schemas.ts";
import { type CoordinateSystem, HEIGHT_KINDS, LENGTH_UNITS, LONGEST_DEFINITION } from "./system.ts";

const name = z.string().trim().min(1).max(255);
const accuracy = z.number().nonnegative().nullable();

const fields = z.strictObject({
  version: z.literal([1, 2]),
  kind: z.enum(["projected", "geographic", "local"]),
  name,
  epsg: z.int().nullable(),
  projection: z.string().max(LONGEST_DEFINITION),
  datum: z.strictObject({
    name: name.nullable(),
    shift: z.discriminatedUnion("kind", [
      z.strictObject({ kind: z.literal("equal"), accuracy }),
      z.strictObject({
        kind: z.literal("helmert"),
        values: z.array(z.number()).refine((values) => values.length === 3 || values.length === 7),
        accuracy,
        name: name.nullable(),
      }),
      z.strictObject({ kind: z.literal("unknown") }),
    ]),
  }),
  unit: z.enum(LENGTH_UNITS),
  height: z.strictObject({ kind: z.enum(HEIGHT_KINDS), datum: name.nullable() }),
  area: z.tuple([z.number(), z.number(), z.number(), z.number()]).nullable(),
  calibration: calibration.optional(),
  geoid: geoid.optional(),
  shiftGrid: shiftGrid.optional(),
});

export const coordinateSystem = fields
  .refine((system) => system.version === ((system.calibration ?? system.geoid ?? system.shiftGrid) ? 2 : 1), {
    path: ["version"],
  })
  .refine((system) => !system.calibration || system.kind === "projected", { path: ["calibration"] })
  .refine((system) => system.version === 1 || system.kind !== "local", {
    path: ["kind"],
  }) satisfies z.ZodType<CoordinateSystem>;
