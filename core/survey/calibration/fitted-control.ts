import { withUnit } from "#core/geodesy/definition.ts";
import { hasHeightModel } from "#core/geodesy/refinements.ts";
import { type CoordinateSystem, LENGTH_UNITS } from "#core/geodesy/system.ts";
import { METRES_PER_UNIT } from "#core/geodesy/units.ts";
import { controlKey, type ControlList } from "#core/survey/control.ts";

/** Metres. */
const SAME = 0.001;

/**
 * The system that control is to be read in, beside a layer in `system`. A calibration that was fitted to these very
 * points is their grid, and places them better than whatever their list says.
 */
export function systemOfControl({ system: own, points }: ControlList, system: CoordinateSystem | null | undefined) {
  const fitted = system?.calibration?.pairs.filter(({ used }) => used) ?? [];
  if (!system || fitted.length === 0) return own;
  const byKey = new Map(points.map((point) => [controlKey(point.name), point]));
  const unit = (own ? [own.unit] : [system.unit, ...LENGTH_UNITS]).find((each) => {
    const same = fitted.filter(({ name, north, east }) => {
      const [point, metres] = [byKey.get(controlKey(name)), METRES_PER_UNIT[each]];
      return point && Math.hypot(point.north * metres - north, point.east * metres - east) < SAME;
    });
    return same.length >= 2;
  });
  if (!unit) return own;
  if (hasHeightModel(system)) return withUnit(system, unit);
  const height = own && own.height.kind !== "unknown" ? own.height : ({ kind: "orthometric", datum: null } as const);
  return { ...withUnit(system, unit), height };
}
