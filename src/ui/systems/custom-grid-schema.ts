import { z } from "zod";
import { name } from "#core/contract/schemas/common.ts";
import { parseAngle } from "#core/geodesy/angles.ts";
import { type CustomGrid, GRID_PROJECTIONS } from "#core/geodesy/custom-grid.ts";
import { LENGTH_UNITS } from "#core/geodesy/system.ts";
import { numberIn } from "#core/survey/condition.ts";

export const SHIFT_KINDS = ["none", "three", "position-vector", "coordinate-frame"] as const;
const SHIFT_FIELDS = ["dx", "dy", "dz", "rx", "ry", "rz", "ppm"] as const;

export const BLANK_GRID = {
  name: "",
  ellipsoid: "cgcs2000",
  projection: "transverse-mercator",
  unit: "metre",
  centralMeridian: "",
  originLatitude: "0",
  parallel1: "",
  parallel2: "",
  scale: "1",
  projectionHeight: "0",
  falseEasting: "500000",
  falseNorthing: "0",
  shift: "none",
  ...(Object.fromEntries(SHIFT_FIELDS.map((field) => [field, ""])) as Record<(typeof SHIFT_FIELDS)[number], string>),
};

export const shiftFieldsOf = (kind: string) => SHIFT_FIELDS.slice(0, kind === "none" ? 0 : kind === "three" ? 3 : 7);

const within = (
  least: number,
  most: number,
  read: (text: string) => number = (text) => numberIn(text.replaceAll(/\s/g, "")),
) => z.string().transform(read).pipe(z.number().min(least).max(most));
const angle = (most: number) => within(-most, most, (text) => parseAngle(text, "degrees"));
const unused = z.string().transform(() => 0);

/** Fields that the chosen projection and shift do not use are not checked. */
export function customGridSchema({ projection, shift }: { projection: string; shift: string }) {
  const conic = projection === "lambert-conic";
  const used = shiftFieldsOf(shift);
  const parameter = (field: (typeof SHIFT_FIELDS)[number], most: number) =>
    used.includes(field) ? within(-most, most) : unused;
  return z
    .object({
      name,
      ellipsoid: z.string(),
      projection: z.enum(GRID_PROJECTIONS),
      unit: z.enum(LENGTH_UNITS),
      centralMeridian: angle(180),
      originLatitude: angle(90),
      parallel1: conic ? angle(90) : unused,
      parallel2: conic ? angle(90) : unused,
      scale: within(0.9, 1.1),
      projectionHeight: within(-1000, 10_000),
      falseEasting: within(-1e8, 1e8),
      falseNorthing: within(-1e8, 1e8),
      shift: z.enum(SHIFT_KINDS),
      dx: parameter("dx", 5000),
      dy: parameter("dy", 5000),
      dz: parameter("dz", 5000),
      rx: parameter("rx", 100),
      ry: parameter("ry", 100),
      rz: parameter("rz", 100),
      ppm: parameter("ppm", 1000),
    })
    .transform((values): CustomGrid => ({
      ...values,
      standardParallels: conic ? [values.parallel1, values.parallel2] : undefined,
      shift:
        values.shift === "none"
          ? null
          : {
              values: used.map((field) => values[field]),
              convention: values.shift === "three" ? "position-vector" : values.shift,
            },
    }));
}
