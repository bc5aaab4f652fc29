import { z } from "zod";
import { LIMITS } from "#core/contract/limits.ts";
import { SYSTEM_ORIGINS } from "#core/survey/layer.ts";
import { CONVERSIONS, type Step } from "#core/survey/steps/step.ts";
import { name } from "./common.ts";
import { coordinateSystem } from "./systems.ts";

const featureId = z.int().positive();
const length = z.number().min(-1e9).max(1e9);
const key = z.string().max(1000);

/** Whether each pair begins above where the one before it ends. */
const ascends = (pairs: [number, number][], end: 0 | 1) =>
  pairs.every((pair, at) => pair[end] >= pair[0] && (at === 0 || pair[0] > pairs[at - 1]![end]));

const reach = z.strictObject({
  featureIds: z.array(featureId).nullable().describe("Null, with no `ranges`: every feature, later ones too."),
  ranges: z
    .array(z.tuple([featureId, featureId]))
    .max(LIMITS.stepRanges)
    .refine((ranges) => ascends(ranges, 1))
    .optional()
    .describe("First and last ids, ascending."),
  during: z.tuple([z.number(), z.number()]).optional().describe("The times that the ranges were chosen by."),
});

const inOwnUnit = reach.extend({
  after: name.optional().describe("The name of the system that an earlier step converts the layer to."),
});

const waterLevel = z.discriminatedUnion("from", [
  z.strictObject({ from: z.literal("rtk"), antenna: length }),
  z.strictObject({
    from: z.literal("tide"),
    timeColumns: z.array(key).min(1).max(2),
    order: z.enum(["dayFirst", "monthFirst"]).optional(),
    readings: z
      .array(z.tuple([z.number(), length]))
      .min(2)
      .max(LIMITS.tideReadings)
      .refine((readings) => ascends(readings, 0)),
  }),
]);

export const step = z.discriminatedUnion("kind", [
  inOwnUnit.extend({
    kind: z.literal("shift"),
    north: z.number(),
    east: z.number(),
    height: z.number(),
    tie: z.strictObject({ shot: key, known: key }).optional(),
  }),
  inOwnUnit.extend({ kind: z.literal("pole"), recorded: length, actual: length }),
  inOwnUnit.extend({
    kind: z.literal("bed"),
    depthColumn: key,
    depthFactor: z
      .number()
      .refine((factor) => factor !== 0)
      .describe("From the column's unit to the layer's. Negative if its depths are."),
    draft: length,
    level: waterLevel,
  }),
  reach.extend({
    kind: z.enum(CONVERSIONS),
    from: coordinateSystem,
    to: coordinateSystem,
    replaces: z.enum(SYSTEM_ORIGINS).optional().describe("Places the whole layer in `to`. Its placement's `origin`."),
    ellipsoidal: z.literal(true).optional().describe("The heights are ellipsoidal, although `from` does not say so."),
  }),
]) satisfies z.ZodType<Step>;
