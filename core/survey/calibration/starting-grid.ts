import { withUnit } from "#core/geodesy/definition.ts";
import { withGeoid, withPlainHeights } from "#core/geodesy/geoid.ts";
import { areaWidth, WGS84 } from "#core/geodesy/known-systems.ts";
import { wrapDegrees } from "#core/geodesy/projection.ts";
import { withRefinements } from "#core/geodesy/refinements.ts";
import { Refusal } from "#core/geodesy/refusal.ts";
import type { Area, CoordinateSystem, LengthUnit } from "#core/geodesy/system.ts";
import type { ControlList } from "#core/survey/control.ts";

/** A transverse Mercator through the site, where it distorts least. */
export function gridAtSite(site: Area, name: string, unit: LengthUnit): CoordinateSystem {
  const [longitude, latitude] = [wrapDegrees(site[0] + areaWidth(site) / 2), (site[1] + site[3]) / 2];
  const projection = `+proj=tmerc +lat_0=${latitude.toFixed(2)} +lon_0=${longitude.toFixed(2)} +k=1 +x_0=0 +y_0=0 +ellps=WGS84`;
  return { ...WGS84, kind: "projected", name, epsg: null, projection, unit, area: null };
}

/** What a calibration starts from: the user's choice, else the control's own grid, else `usual`. It counts as the control does. */
export function startingGrid({ system: own }: ControlList, chosen: CoordinateSystem | null, usual: CoordinateSystem) {
  if (own?.kind === "geographic") throw new Refusal("controlInDegrees");
  const given = chosen ?? (own?.kind === "projected" ? own : usual);
  const bare = withRefinements(given, { calibration: undefined });
  const grid = own ? withUnit(bare, own.unit) : bare;
  if (!grid.geoid) return withPlainHeights(grid, own?.height ?? { kind: "unknown", datum: null });
  return withGeoid(grid, grid.geoid);
}
