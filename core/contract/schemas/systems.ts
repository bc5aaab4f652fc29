import { z } from "zod";
import { LIMITS } from "#core/contract/limits.ts";
import { type CoordinateSystem, HEIGHT_KINDS, LENGTH_UNITS } from "#core/geodesy/system.ts";
import { type Placement, SYSTEM_ORIGINS } from "#core/survey/layer.ts";
import { bounds, name } from "./common.ts";

const accuracy = z.number().nonnegative().nullable();

export const coordinateSystem = z.strictObject({
  version: z.literal(1),
  kind: z.enum(["projected", "geographic", "local"]),
  name,
  epsg: z.int().nullable(),
  projection: z.string().max(LIMITS.systemDefinitionLength),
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
  area: bounds.nullable(),
}) satisfies z.ZodType<CoordinateSystem>;

export const placement = z.object({
  system: coordinateSystem,
  origin: z.enum(SYSTEM_ORIGINS),
}) satisfies z.ZodType<Placement>;

export const catalogueMatch = z.object({ system: coordinateSystem, areaName: z.string() });
