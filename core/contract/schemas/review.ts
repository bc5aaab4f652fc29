import { z } from "zod";
import { LIMITS } from "#core/contract/limits.ts";
import type { ControlList } from "#core/survey/control.ts";
import type { Tolerances } from "#core/survey/quality/tolerances.ts";
import { name } from "./common.ts";
import { coordinateSystem } from "./systems.ts";

const limit = z.number().positive().max(10_000);
const coordinate = z.number().min(-1e12).max(1e12);

export const tolerances = z
  .strictObject({
    solution: z.enum(["fixed", "float", "differential", "single"]).describe("The worst that passes."),
    horizontalRms: limit,
    verticalRms: limit,
    pdop: limit,
    satellites: limit.describe("The fewest."),
    age: limit.describe("In seconds."),
    repeatHorizontal: limit,
    repeatVertical: limit,
    spike: limit,
    baseMove: limit,
    controlHorizontal: limit,
    controlVertical: limit,
  })
  .describe("Lengths are in metres.") satisfies z.ZodType<Tolerances>;

export const controlList = z.strictObject({
  system: coordinateSystem.nullable(),
  points: z
    .array(z.strictObject({ name, north: coordinate, east: coordinate, height: coordinate.nullable() }))
    .max(LIMITS.controlPoints),
}) satisfies z.ZodType<ControlList>;

/** What a project's jobs are checked against. */
export const reviewSettings = z.strictObject({
  control: controlList,
  controlRevision: z.int().nonnegative().describe("Counts the changes to the control."),
  tolerances,
});
export type ReviewSettings = z.infer<typeof reviewSettings>;
