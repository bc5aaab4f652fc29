import { isEgm96 } from "./grids/grid.ts";
import { sameDatum, WGS84 } from "./known-systems.ts";
import {
  convertsHeights,
  fitsHeights,
  hasHeightModel,
  hasRefinedPlan,
  isCalibratedInPlan,
  knowsEllipsoid,
} from "./refinements.ts";
import type { Remark } from "./remark.ts";
import type { CoordinateSystem } from "./system.ts";

/** How a system reaches WGS 84, and how well. Null for WGS 84 itself and for a local grid. */
export function describeShift(system: CoordinateSystem): Remark | null {
  const { name, shift } = system.datum;
  if (isCalibratedInPlan(system)) return { code: "calibrationUsed", level: "info", params: { system: system.name } };
  if (system.shiftGrid) {
    return {
      code: "shiftGridUsed",
      level: "info",
      params: { datum: name ?? system.name, grid: system.shiftGrid.name },
    };
  }
  if (system.kind === "local" || name === WGS84.datum.name) return null;
  const datum = name ?? system.name;
  switch (shift.kind) {
    case "unknown":
      return { code: "datumShiftUnknown", level: "warning", params: { datum } };
    case "equal":
      return { code: name === null ? "datumAssumedWgs84" : "datumTakenAsWgs84", level: "info", params: { datum } };
    case "helmert": {
      if (shift.values.every((value) => value === 0) && shift.accuracy === null) {
        return { code: "datumShiftZero", level: "warning", params: { datum } };
      }
      const params = { datum, shift: shift.name ?? shift.values.join(", ") };
      return shift.accuracy === null
        ? { code: "datumShiftUnrated", level: "info", params }
        : { code: "datumShiftUsed", level: "info", params: { ...params, accuracy: shift.accuracy } };
    }
  }
}

/** The shifts that a conversion applies, or lacks. With one unknown, the other is not applied either. */
export function datumRemarks(from: CoordinateSystem, to: CoordinateSystem): Remark[] {
  if (sameDatum(from, to)) return [];
  const unknown = [from, to].filter((system) => system.datum.shift.kind === "unknown" && !hasRefinedPlan(system));
  return (unknown.length > 0 ? unknown : [from, to]).flatMap((system) => describeShift(system) ?? []);
}

/** What one side of a conversion of heights rests on. */
export function describeHeights(system: CoordinateSystem): Remark[] {
  const { name, geoid, datum } = system;
  if (!hasHeightModel(system)) {
    const ownEllipsoid = datum.shift.kind !== "equal" && !isCalibratedInPlan(system);
    return ownEllipsoid ? [{ code: "heightsTakenOverWgs84", level: "warning", params: { system: name } }] : [];
  }
  const remarks: Remark[] = [];
  if (geoid && isEgm96(geoid)) remarks.push({ code: "heightsByEgm96", level: "warning" });
  else if (geoid) remarks.push({ code: "heightsByGeoid", level: "info", params: { geoid: geoid.name } });
  if (fitsHeights(system)) remarks.push({ code: "heightsByCalibration", level: "info", params: { system: name } });
  return remarks;
}

/** How heights are converted, or why they are not where one might expect it. */
export function heightRemarks(source: CoordinateSystem, target: CoordinateSystem): Remark[] {
  if (convertsHeights(source, target)) return [source, target].flatMap(describeHeights);
  if (hasHeightModel(source) && hasHeightModel(target)) return [];
  const clashes = heightClashes(source, target);
  if (clashes.length > 0) return clashes;
  const sameSurface = source.height.datum !== null && source.height.datum === target.height.datum;
  if (hasHeightModel(target) && !sameSurface) {
    return [{ code: "heightsNotTied", level: "warning", params: { system: target.name } }];
  }
  const planOnly = isCalibratedInPlan(target) && !knowsEllipsoid(target) && source.height.kind === "ellipsoidal";
  return planOnly ? [{ code: "heightsNotCalibrated", level: "warning", params: { system: target.name } }] : [];
}

/** Where heights that change by unit only are known to be measured from different surfaces. */
export function heightClashes(source: CoordinateSystem, target: CoordinateSystem): Remark[] {
  if (convertsHeights(source, target) || (hasHeightModel(source) && hasHeightModel(target))) return [];
  const [from, to] = [source.height, target.height];
  const shifted = [source, target].some(
    (system) => system.kind !== "local" && system.datum.shift.kind !== "equal" && !isCalibratedInPlan(system),
  );
  if (from.kind === "ellipsoidal" && to.kind === "ellipsoidal" && shifted && !sameDatum(source, target)) {
    const params = { from: source.datum.name ?? source.name, to: target.datum.name ?? target.name };
    return [{ code: "heightDatumsDiffer", level: "warning", params }];
  }
  if (from.datum !== null && to.datum !== null && from.datum !== to.datum) {
    return [{ code: "heightDatumsDiffer", level: "warning", params: { from: from.datum, to: to.datum } }];
  }
  const kindsDiffer = from.kind !== "unknown" && to.kind !== "unknown" && from.kind !== to.kind;
  return kindsDiffer ? [{ code: "heightKindsDiffer", level: "warning" }] : [];
}
