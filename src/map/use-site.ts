import { useMemo } from "react";
import type { Layer } from "#core/contract/schemas/layers.ts";
import { WGS84 } from "#core/geodesy/known-systems.ts";
import type { CoordinateSystem } from "#core/geodesy/system.ts";
import { createTransform } from "#core/geodesy/transform.ts";
import type { Spot } from "#core/survey/arcs.ts";
import { unionOf } from "#core/survey/feature-table.ts";
import type { Frame, Pair } from "#src/map/frame.ts";
import type { Space } from "#src/state/scene.ts";
import { extentOf } from "#src/state/map-focus.ts";

/** The scene's grid, and the way between that and the coordinates of the map's frame. */
export interface Site {
  space: Space;
  fromFrame: (place: Pair) => Spot | null;
  toFrame: (spot: Spot) => Pair | null;
}

/** For a project that has only degrees. Its scale is true along the site's own meridian. */
const gridAbout = (longitude: number, { unit, height }: CoordinateSystem): CoordinateSystem => ({
  ...WGS84,
  kind: "projected",
  epsg: null,
  name: `WGS 84 / TM ${longitude}`,
  projection: `+proj=tmerc +lat_0=0 +lon_0=${longitude} +k=1 +x_0=0 +y_0=0 +ellps=WGS84`,
  unit,
  height,
});

/** The same for as long as the layers lie about where they did, so that adding one loads none of the others again. */
export function useSite(frame: Frame, ruler: CoordinateSystem | null, layers: Layer[]): Site {
  const [west, south, east, north] = unionOf(layers.map(({ version }) => extentOf(version))) ?? [0, 0, 0, 0];
  const step = frame.kind === "earth" ? 0.1 : 10_000;
  const [x, y] = [west + east, south + north].map((sum) =>
    Number((Math.round(sum / 2 / step) * step).toFixed(1)),
  ) as Pair;
  const key = JSON.stringify(ruler);
  return useMemo(() => {
    const given = JSON.parse(key) as CoordinateSystem | null;
    if (frame.kind !== "earth")
      return {
        space: { system: given, zero: [x, y, 0] },
        fromFrame: (place) => ({ east: place[0], north: place[1] }),
        toFrame: (spot) => [spot.east, spot.north],
      };
    const isUsable =
      given?.kind === "projected" && createTransform(WGS84, given).point({ east: x, north: y, height: null }) !== null;
    const system = isUsable ? given : gridAbout(x, given ?? WGS84);
    const [there, back] = [createTransform(WGS84, system), createTransform(system, WGS84)];
    const fromFrame: Site["fromFrame"] = (place) => there.point({ east: place[0], north: place[1], height: null });
    function toFrame(spot: Spot): Pair | null {
      const place = back.point({ ...spot, height: null });
      return place && [place.east, place.north];
    }
    const zero = fromFrame([x, y]) ?? { east: 0, north: 0 };
    return { space: { system, zero: [Math.round(zero.east), Math.round(zero.north), 0] }, fromFrame, toFrame };
  }, [frame.kind, key, x, y]);
}
