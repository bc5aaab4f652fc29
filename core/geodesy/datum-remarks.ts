import { sameDatum, WGS84 } from "./known-systems.ts";
import type { Remark } from "./remark.ts";
import type { CoordinateSystem } from "./system.ts";

/** How a system reaches WGS 84, and how well. Null for WGS 84 itself and for a local grid. */
export function describeShift(system: CoordinateSystem): Remark | null {
  const { name, shift } = system.datum;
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
  const unknown = [from, to].filter((system) => system.datum.shift.kind === "unknown");
  return (unknown.length > 0 ? unknown : [from, to]).flatMap((system) => describeShift(system) ?? []);
}

/** Heights change by unit only, so a change of height datum is the user's to make. */
export function heightRemarks(source: CoordinateSystem, target: CoordinateSystem): Remark[] {
  const [from, to] = [source.height, target.height];
  const shifted = [source, target].some(({ kind, datum }) => kind !== "local" && datum.shift.kind !== "equal");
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
