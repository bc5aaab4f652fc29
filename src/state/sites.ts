import type { Layer } from "#core/contract/schemas/layers.ts";
import { WGS84 } from "#core/geodesy/known-systems.ts";
import { carrySpot } from "#core/survey/drawing/carry.ts";
import { boundsOf } from "#core/survey/feature-table.ts";
import type { Bounds, FeatureTable } from "#core/survey/features.ts";
import { bulkOf } from "#core/survey/strays.ts";
import { rulerOfLayer, rulerOfSystem } from "#src/ui/coordinates.ts";
import { isOnEarth } from "./map-focus.ts";
import { queryClient } from "./server-data.ts";

/** Where the project has data, hidden layers included, in the numbers of `layer`. */
export function sitesAround({ id, projectId, version }: Layer, table: FeatureTable): Bounds[] {
  const space = rulerOfLayer(version);
  function siteOf({ version: other }: Layer): Bounds | null {
    if (isOnEarth(other) !== isOnEarth(version)) return null;
    if (!isOnEarth(other)) return other.coordinates === version.coordinates ? other.bounds : null;
    if (!other.footprint) return null;
    const [west, south, east, north] = other.footprint;
    const corners = [south, north]
      .flatMap((latitude) => [west, east].map((longitude) => ({ north: latitude, east: longitude })))
      .flatMap((corner) => carrySpot(corner, rulerOfSystem(WGS84), space) ?? []);
    return boundsOf({ north: corners.map((corner) => corner.north), east: corners.map((corner) => corner.east) });
  }
  const lists = queryClient.getQueriesData<Layer[]>({ queryKey: ["listLayers", { query: { projectId } }] });
  const others = lists.flatMap(([, layers]) => layers ?? []).filter((each) => each.id !== id);
  return [boundsOf(bulkOf(table, version.coordinates)), ...others.map(siteOf)].filter((site) => site !== null);
}
