import { stat } from "node:fs/promises";
import { basename } from "node:path";
import { type Cutter, openGeoid, openShiftGrid } from "#core/formats/grids/open-grid.ts";
import { asEllipsoidal, type Geoid, withGeoid } from "#core/geodesy/geoid.ts";
import { egm96Over } from "#core/geodesy/grids/egm96.ts";
import { fitsHeights, isCalibratedInPlan, withShiftGrid } from "#core/geodesy/refinements.ts";
import { Refusal } from "#core/geodesy/refusal.ts";
import type { Area, CoordinateSystem } from "#core/geodesy/system.ts";
import { fileSource } from "#server/platform/file-io.ts";

/** For one side of a conversion. `geoid` is a path, `egm96`, or `ellipsoid` for heights over no geoid at all. */
export interface GridOptions {
  geoid?: string;
  shiftGrid?: string;
}

export async function sourceAt(path: string) {
  if (!(await stat(path).catch(() => null))?.isFile()) throw new Refusal("inputNotFound", { path });
  return fileSource(path, basename(path));
}

const geoidAt = async (path: string): Promise<Cutter<Geoid>> =>
  path.toLowerCase() === "egm96" ? egm96Over : openGeoid(await sourceAt(path));

/** Opens the files once, and gives the system with them cut to any area. */
export async function withGrids(system: CoordinateSystem, options: GridOptions): Promise<Cutter<CoordinateSystem>> {
  const { geoid, shiftGrid } = options;
  if ((geoid ?? shiftGrid) && system.kind === "local") throw new Refusal("systemLocalGrid", { name: system.name });
  const isEllipsoid = geoid?.toLowerCase() === "ellipsoid";
  if ((geoid && !isEllipsoid && fitsHeights(system)) || (shiftGrid && isCalibratedInPlan(system)))
    throw new Refusal("gridUnderCalibration", { system: system.name });
  const cutGeoid = geoid && !isEllipsoid ? await geoidAt(geoid) : null;
  const cutShift = shiftGrid ? await openShiftGrid(await sourceAt(shiftGrid), system) : null;
  return async (area: Area) => {
    const shifted = cutShift ? withShiftGrid(system, await cutShift(area)) : system;
    return cutGeoid ? withGeoid(shifted, await cutGeoid(area)) : isEllipsoid ? asEllipsoidal(shifted) : shifted;
  };
}

/** One who names a geoid for one side means the other side's heights, if nothing is said of them, to be ellipsoidal. */
export function facing(other: GridOptions, own: GridOptions, system: CoordinateSystem): GridOptions {
  const isMeant = other.geoid && other.geoid.toLowerCase() !== "ellipsoid" && system.height.kind === "unknown";
  return isMeant && !own.geoid ? { ...own, geoid: "ellipsoid" } : own;
}
