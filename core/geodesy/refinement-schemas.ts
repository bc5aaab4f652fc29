import { z } from "zod";
import { type Calibration, MOST_PAIRS } from "./calibration/calibration.ts";
import { type Geoid, type Lattice, MOST_NODES, type ShiftGrid } from "./grids/grid.ts";

const gridPoint = z.strictObject({ north: z.number(), east: z.number() });
const triple = z.tuple([z.number(), z.number(), z.number()]);
const scale = z.number().min(0.1).max(10);

export const calibration = z
  .strictObject({
    plane: z.strictObject({ origin: gridPoint, shift: gridPoint, rotation: z.number(), scale }).optional(),
    geocentric: z
      .strictObject({ translation: triple, rotation: triple, scale, meanHeight: z.number(), givesHeights: z.boolean() })
      .optional(),
    height: z
      .strictObject({
        origin: gridPoint,
        coefficients: z.array(z.number()).refine(({ length }) => [1, 3, 6].includes(length)),
      })
      .optional(),
    outline: z.array(gridPoint).max(MOST_PAIRS),
    pairs: z
      .array(
        gridPoint.extend({
          name: z.string().max(255),
          latitude: z.number(),
          longitude: z.number(),
          height: z.number().nullable(),
          elevation: z.number().nullable(),
          used: z.boolean(),
          residual: gridPoint.extend({ height: z.number().nullable() }),
        }),
      )
      .max(MOST_PAIRS),
  })
  .refine(({ plane, geocentric }) => !(plane && geocentric), { path: ["geocentric"] }) satisfies z.ZodType<Calibration>;

const source = { name: z.string().trim().min(1).max(255), sha256: z.string().regex(/^[\da-f]{64}$/) };
const lattice = {
  west: z.number(),
  south: z.number(),
  stepEast: z.number().positive(),
  stepNorth: z.number().positive(),
  columns: z.int().min(2),
  rows: z.int().min(2),
};
const values = z.array(z.number().nullable()).max(MOST_NODES);
const fills = ({ columns, rows }: Lattice, ...lists: unknown[][]) =>
  lists.every(({ length }) => length === columns * rows);

export const geoid = z
  .strictObject({ ...source, ...lattice, separations: values })
  .refine((grid) => fills(grid, grid.separations), { path: ["separations"] }) satisfies z.ZodType<Geoid>;

const patch = z
  .strictObject({ ...lattice, east: values, north: values })
  .refine((grid) => fills(grid, grid.east, grid.north), { path: ["east"] });

export const shiftGrid = z.strictObject({
  ...source,
  reversed: z.boolean(),
  patches: z
    .array(patch)
    .min(1)
    .refine((patches) => patches.reduce((sum, { east }) => sum + east.length, 0) <= MOST_NODES),
}) satisfies z.ZodType<ShiftGrid>;
