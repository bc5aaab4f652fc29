import { z } from "zod";
import { JOINS } from "#core/survey/features.ts";
import { type FeatureQuery, FIXED_COLUMNS, RELATIONS } from "#core/survey/query.ts";
import { coordinateSystem } from "./systems.ts";

export const MOST_AREA_VERTICES = 100_000;

const columnKey = z
  .string()
  .regex(new RegExp(`^(?:(?:${FIXED_COLUMNS.join("|")})$|attribute:)`))
  .describe(
    `${FIXED_COLUMNS.join(", ")}, or attribute:<name> for one of the layer's attributes, in its own letter case. ` +
      "In degrees, north is the latitude and east the longitude.",
  );

const condition = z
  .string()
  .max(255)
  .describe(
    "A text to find anywhere in the cell, or a comparison: =12, >12.5, <=3, 10..20, 2024-05-01..2024-05-31. " +
      "A bare = finds empty cells.",
  );

const valueFilter = z
  .strictObject({ column: columnKey, values: z.array(z.string()).max(100_000), except: z.boolean().optional() })
  .describe("The rows whose whole cell is one of the values, or with except none of them.");

const areaFilter = z.strictObject({
  vertices: z
    .array(z.strictObject({ north: z.number(), east: z.number(), join: z.enum(JOINS).optional() }))
    .min(3)
    .max(MOST_AREA_VERTICES),
  system: coordinateSystem.nullable().describe("Null: the layer's own numbers."),
  relation: z
    .enum(RELATIONS)
    .describe("Whether any part of a feature, or all of it, must lie in the area or on its edge."),
  name: z.string().optional(),
});

export const featureQuery = z.strictObject({
  search: z.string().max(255).optional(),
  filters: z
    .array(z.strictObject({ column: columnKey, condition }))
    .max(100)
    .optional(),
  values: z.array(valueFilter).max(100).optional(),
  within: areaFilter.optional(),
  sort: z.strictObject({ column: columnKey, descending: z.boolean() }).optional(),
}) satisfies z.ZodType<FeatureQuery>;
