import { datumRemarks, heightRemarks } from "./datum-remarks.ts";
import { nameWithoutUnit } from "./definition.ts";
import { earthLinkOf } from "./earth-link.ts";
import { WGS84_ELLIPSOID } from "./ellipsoids.ts";
import type { Cursor3 } from "./geocentric.ts";
import { checkShiftValues, createDatumShift, type Cursor, type HelmertDatum } from "./helmert.ts";
import { sameCoordinates, sameDatum } from "./known-systems.ts";
import { readProjection } from "./proj-string.ts";
import { badParameter } from "./projection.ts";
import { createProjector, isOnGlobe, type Projector } from "./projector.ts";
import { convertsHeights, isCalibratedInPlan } from "./refinements.ts";
import { Refusal } from "./refusal.ts";
import type { Remark } from "./remark.ts";
import type { CoordinateSystem } from "./system.ts";
import { METRES_PER_UNIT } from "./units.ts";

/** In the system's unit. In a geographic system north is latitude and east is longitude, in decimal degrees. */
export interface Position {
  north: number;
  east: number;
  height: number | null;
}

export interface Columns {
  north: Float64Array;
  east: Float64Array;
  height: Float64Array;
}

export interface Transform {
  /** Whether every number stays as it is. */
  identity: boolean;
  /** By more than their unit: both sides are tied to the ellipsoid, in different ways. */
  changesHeights: boolean;
  /** Null for a point outside either system's domain or shift grid. Outside a geoid, only the height is null. */
  point(position: Position): Position | null;
  /** New arrays, with NaN where `point` gives null. The heights may be left empty. */
  columns(columns: Columns): Columns;
  remarks: Remark[];
}

/** Rewrites east (x) and north (y) in place, and says whether it could. */
type Move = (point: Cursor) => boolean;

const isFinitePoint: Move = ({ x, y }) => Number.isFinite(x) && Number.isFinite(y);

function open(system: CoordinateSystem): { projector: Projector; datum: HelmertDatum } {
  const projection = readProjection(system.projection);
  if ((projection.method === "longlat") !== (system.kind === "geographic")) {
    throw badParameter("proj", projection.method);
  }
  const { shift } = system.datum;
  return {
    projector: createProjector(projection, METRES_PER_UNIT[system.unit]),
    datum:
      shift.kind === "helmert"
        ? { ellipsoid: projection.ellipsoid, values: checkShiftValues(shift.values) }
        : { ellipsoid: WGS84_ELLIPSOID, values: [] },
  };
}

/** Refuses a system that no conversion could use. */
export function checkSystem(system: CoordinateSystem): CoordinateSystem {
  if (system.kind !== "local") open(system);
  return system;
}

function moveOnEarth(from: CoordinateSystem, to: CoordinateSystem): Move {
  const source = open(from);
  const target = open(to);
  if (sameCoordinates(from, { ...to, unit: from.unit })) {
    return from.kind === "geographic" ? ({ x, y }) => isOnGlobe(x, y) : moveByUnit(from, to);
  }
  const { toRadians } = source.projector;
  const { fromRadians } = target.projector;
  const kinds = [from.datum.shift.kind, to.datum.shift.kind];
  if (sameDatum(from, to) || kinds.includes("unknown") || !kinds.includes("helmert")) {
    return (point) => toRadians(point) && fromRadians(point);
  }
  const shift = createDatumShift(source.datum, target.datum);
  return (point) => {
    if (!toRadians(point)) return false;
    shift(point);
    return fromRadians(point);
  };
}

function unitRatio(from: CoordinateSystem, to: CoordinateSystem): number {
  return METRES_PER_UNIT[from.unit] / METRES_PER_UNIT[to.unit];
}

function moveByUnit(from: CoordinateSystem, to: CoordinateSystem): Move {
  const ratio = unitRatio(from, to);
  return (point) => {
    point.x *= ratio;
    point.y *= ratio;
    return isFinitePoint(point);
  };
}

function localRemarks(from: CoordinateSystem, to: CoordinateSystem): Remark[] {
  if (nameWithoutUnit(from.name) === nameWithoutUnit(to.name)) return [];
  return [{ code: "localGridsDiffer", level: "warning", params: { from: from.name, to: to.name } }];
}

/** Whether north and east must go by way of WGS 84, through a calibration or a shift grid. */
function needsEarth(from: CoordinateSystem, to: CoordinateSystem): boolean {
  if (sameCoordinates(from, { ...to, unit: from.unit })) return false;
  return (
    isCalibratedInPlan(from) || isCalibratedInPlan(to) || (!!(from.shiftGrid ?? to.shiftGrid) && !sameDatum(from, to))
  );
}

/** Moves all three numbers. The height (z) means nothing afterwards unless the conversion changes heights. */
function moveWithHeights(from: CoordinateSystem, to: CoordinateSystem): (point: Cursor3) => boolean {
  const movePlan = moveOnEarth(from, to);
  const planByEarth = needsEarth(from, to);
  if (!planByEarth && !convertsHeights(from, to)) return movePlan;
  const { toEarth } = earthLinkOf(from);
  const { fromEarth } = earthLinkOf(to);
  if (planByEarth) return (point) => toEarth(point) && fromEarth(point);
  // The plan goes its usual way, so that a geoid moves no point by even a bit.
  const copy: Cursor3 = { x: NaN, y: NaN, z: NaN };
  return (point) => {
    copy.x = point.x;
    copy.y = point.y;
    copy.z = point.z;
    point.z = !Number.isNaN(point.z) && toEarth(copy) && fromEarth(copy) ? copy.z : NaN;
    return movePlan(point);
  };
}

export function createTransform(from: CoordinateSystem, to: CoordinateSystem): Transform {
  const local = from.kind === "local";
  if (local !== (to.kind === "local")) throw new Refusal("systemLocalGrid", { name: local ? from.name : to.name });
  const move = local ? moveByUnit(from, to) : moveWithHeights(from, to);
  const changesHeights = convertsHeights(from, to);
  const heightRatio = unitRatio(from, to);
  const cursor: Cursor3 = { x: NaN, y: NaN, z: NaN };

  return {
    identity: sameCoordinates(from, to) && !changesHeights,
    changesHeights,
    remarks: [...(local ? localRemarks(from, to) : datumRemarks(from, to)), ...heightRemarks(from, to)],

    point({ north, east, height }) {
      cursor.x = east;
      cursor.y = north;
      cursor.z = height ?? NaN;
      if (!move(cursor)) return null;
      if (changesHeights) return { north: cursor.y, east: cursor.x, height: Number.isNaN(cursor.z) ? null : cursor.z };
      return { north: cursor.y, east: cursor.x, height: height === null ? null : height * heightRatio };
    },

    columns(source) {
      const north = new Float64Array(source.north.length);
      const east = new Float64Array(north.length);
      const height = heightRatio === 1 ? source.height.slice() : source.height.map((value) => value * heightRatio);
      for (let i = 0; i < north.length; i++) {
        cursor.x = source.east[i]!;
        cursor.y = source.north[i]!;
        cursor.z = i < height.length ? source.height[i]! : NaN;
        const moved = move(cursor);
        east[i] = moved ? cursor.x : NaN;
        north[i] = moved ? cursor.y : NaN;
        if (changesHeights && i < height.length) height[i] = moved ? cursor.z : NaN;
      }
      return { north, east, height };
    },
  };
}
