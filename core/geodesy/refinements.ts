import type { Calibration, GridPoint } from "./calibration/calibration.ts";
import type { ShiftGrid } from "./grids/grid.ts";
import type { CoordinateSystem } from "./system.ts";
import { METRES_PER_UNIT } from "./units.ts";

type Refinements = Pick<CoordinateSystem, "calibration" | "geoid" | "shiftGrid">;

/** Sets the parts that are given, removes those given as `undefined`, and keeps the version true. */
export function withRefinements(system: CoordinateSystem, changes: Refinements): CoordinateSystem {
  const { calibration, geoid, shiftGrid, ...bare } = { ...system, ...changes };
  return {
    ...bare,
    version: calibration || geoid || shiftGrid ? 2 : 1,
    ...(calibration && { calibration }),
    ...(geoid && { geoid }),
    ...(shiftGrid && { shiftGrid }),
  };
}

/** No EPSG code stands for a datum with this shift, so the name tells of it instead. */
export function withShiftGrid(system: CoordinateSystem, shiftGrid: ShiftGrid | undefined): CoordinateSystem {
  const suffix = system.shiftGrid && ` + ${system.shiftGrid.name.slice(0, 60)}`;
  const bare = suffix && system.name.endsWith(suffix) ? system.name.slice(0, -suffix.length) : system.name;
  const name = shiftGrid ? `${bare.slice(0, 190)} + ${shiftGrid.name.slice(0, 60)}` : bare;
  return withRefinements({ ...system, name, epsg: shiftGrid ? null : system.epsg }, { shiftGrid });
}

export function isCalibratedInPlan({ calibration }: CoordinateSystem): boolean {
  return Boolean(calibration?.plane ?? calibration?.geocentric);
}

/** Whether its plan rests on something that neither WKT nor a PROJ string can state. */
export const hasRefinedPlan = (system: CoordinateSystem): boolean => isCalibratedInPlan(system) || !!system.shiftGrid;

export function fitsHeights({ calibration }: CoordinateSystem): boolean {
  return Boolean(calibration?.height ?? calibration?.geocentric?.givesHeights);
}

/** Whether a geoid or a calibration leads from the ellipsoid to its heights. */
export const hasHeightModel = (system: CoordinateSystem): boolean =>
  system.height.kind !== "ellipsoidal" && (!!system.geoid || fitsHeights(system));

export const knowsEllipsoid = (system: CoordinateSystem): boolean =>
  system.kind !== "local" && (system.height.kind === "ellipsoidal" || hasHeightModel(system));

function planKey({ plane, geocentric }: Partial<Calibration> = {}): string {
  if (geocentric) return [...geocentric.translation, ...geocentric.rotation, geocentric.scale].join();
  if (!plane) return "";
  const { origin, shift, rotation, scale } = plane;
  return [origin.north, origin.east, shift.north, shift.east, rotation, scale].join();
}

export const samePlanCalibration = (a: CoordinateSystem, b: CoordinateSystem): boolean =>
  a.calibration === b.calibration || planKey(a.calibration) === planKey(b.calibration);

export const sameShiftGrid = ({ shiftGrid: a }: CoordinateSystem, { shiftGrid: b }: CoordinateSystem): boolean =>
  a?.sha256 === b?.sha256 && a?.reversed === b?.reversed;

function heightKey(system: CoordinateSystem): string {
  if (!hasHeightModel(system)) return "";
  const { height, geocentric } = system.calibration ?? {};
  const polynomial = height && [height.origin.north, height.origin.east, ...height.coefficients];
  return JSON.stringify([system.geoid?.sha256, polynomial, geocentric?.givesHeights ? planKey({ geocentric }) : ""]);
}

/** Whether a conversion changes heights by more than their unit. */
export function convertsHeights(from: CoordinateSystem, to: CoordinateSystem): boolean {
  return knowsEllipsoid(from) && knowsEllipsoid(to) && heightKey(from) !== heightKey(to);
}

/** A control point itself, and the kerb beside it, are not outside: a twentieth of the control's reach, or 10 m. */
const MARGIN = { share: 0.05, least: 10 };

function distanceToEdge(north: number, east: number, from: GridPoint, to: GridPoint): number {
  const [dn, de] = [to.north - from.north, to.east - from.east];
  const along = ((north - from.north) * dn + (east - from.east) * de) / (dn * dn + de * de || 1);
  const t = Math.max(0, Math.min(1, along));
  return Math.hypot(north - from.north - t * dn, east - from.east - t * de);
}

/** The same as `isOutsideControl`, made once for many positions. */
export function outsideControlTest(system: CoordinateSystem): (north: number, east: number) => boolean {
  const outline = system.calibration?.outline ?? [];
  if (outline.length === 0) return () => false;
  const metres = METRES_PER_UNIT[system.unit];
  const span = (axis: keyof GridPoint) =>
    Math.max(...outline.map((corner) => corner[axis])) - Math.min(...outline.map((corner) => corner[axis]));
  const margin = Math.max(MARGIN.least, MARGIN.share * Math.hypot(span("north"), span("east")));
  const edges = outline.map((from, i) => ({ from, to: outline[(i + 1) % outline.length]! }));
  return (northInUnit, eastInUnit) => {
    const north = northInUnit * metres;
    const east = eastInUnit * metres;
    let sides = 0;
    for (const { from, to } of edges)
      sides += Math.sign((to.east - from.east) * (north - from.north) - (to.north - from.north) * (east - from.east));
    if (Math.abs(sides) === edges.length) return false;
    return edges.every(({ from, to }) => distanceToEdge(north, east, from, to) > margin);
  };
}

/** Whether a position, in the system's own numbers, lies where its calibration is an extrapolation. */
export function isOutsideControl(system: CoordinateSystem, { north, east }: { north: number; east: number }): boolean {
  return outsideControlTest(system)(north, east);
}
