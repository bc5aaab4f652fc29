import { z } from "zod";
import { Refusal } from "#core/geodesy/refusal.ts";
import { coordinateSystem } from "#core/geodesy/system-schema.ts";
import { LENGTH_UNITS } from "#core/geodesy/system.ts";
import { columnsOf, NOTATIONS, POINT_NAMINGS, type Road, ROAD_LIMITS, type TableName } from "./road.ts";

const KIND = "cloud-survey-road";
const FORMAT_VERSION = 1;

const cell = z.union([z.number().min(-1e12).max(1e12), z.string().max(ROAD_LIMITS.cellLength)]).optional();
const rowOf = (table: TableName) =>
  z.strictObject(Object.fromEntries(columnsOf(table).map(([field]) => [field, cell])));
const rowsOf = (table: TableName, most: number = ROAD_LIMITS.rows) => z.array(rowOf(table)).max(most);

export const roadSchema = z.strictObject({
  system: coordinateSystem.refine(({ kind }) => kind !== "geographic").nullable(),
  unit: z.enum(LENGTH_UNITS),
  lettering: z.strictObject({
    notation: z.enum(NOTATIONS),
    prefix: z.string().regex(/^(?:[A-Z][A-Z\d]{0,3})?K$|^$/),
    pointNames: z.enum(POINT_NAMINGS),
  }),
  plan: z.discriminatedUnion("method", [
    z.strictObject({ method: z.literal("intersections"), rows: rowsOf("intersections") }),
    z.strictObject({ method: z.literal("elements"), rows: rowsOf("elements") }),
  ]),
  equations: rowsOf("equations"),
  profiles: z.array(z.strictObject({ name: z.string().max(255), rows: rowsOf("profile") })).max(ROAD_LIMITS.profiles),
  templates: z
    .array(rowOf("templates").extend({ parts: rowsOf("parts", ROAD_LIMITS.parts) }))
    .max(ROAD_LIMITS.templates),
  superelevation: rowsOf("superelevation"),
  widening: rowsOf("widening"),
}) as unknown as z.ZodType<Road, Road>;

export function checkRoad(candidate: unknown): Road {
  const { data, error } = roadSchema.safeParse(candidate);
  if (data) return data;
  throw new Refusal("road.invalid", { field: error.issues[0]!.path.join(".") });
}

/** The same road always gives the same text, since the schema puts its keys in order. */
export const roadText = (road: Road): string =>
  JSON.stringify({ kind: KIND, version: FORMAT_VERSION, ...checkRoad(road) });

export function parseRoad(text: string): Road {
  let saved: Record<string, unknown>;
  try {
    saved = { ...JSON.parse(text) };
  } catch {
    throw new Refusal("road.damaged");
  }
  const { kind, version, ...road } = saved;
  if (kind !== KIND) throw new Refusal("road.damaged");
  if (version !== FORMAT_VERSION) throw new Refusal("road.newer");
  return checkRoad(road);
}
