import type { FeatureCollection, MultiPolygon, Position } from "geojson";
import { feature } from "topojson-client";
import type { GeometryCollection, Topology } from "topojson-specification";
import landUrl from "world-atlas/land-50m.json?url";
import { fetchBytes } from "#src/api/download.ts";

/** A ring that crosses the antimeridian runs on past it, instead of jumping across the map. */
function unwrap(ring: Position[]): Position[] {
  let shift = 0;
  const unwrapped = ring.map(([longitude, latitude], i) => {
    shift -= Math.round((longitude! - (ring[i - 1]?.[0] ?? longitude!)) / 360) * 360;
    return [longitude! + shift, latitude!];
  });
  // Antarctica's coast goes once round the world, so it closes along the pole.
  return shift === 0
    ? unwrapped
    : [...unwrapped, [unwrapped.at(-1)![0]!, -90], [unwrapped[0]![0]!, -90], unwrapped[0]!];
}

/** A lake must lie in the same turn of the world as its unwrapped land. */
function withHolesInside([outer, ...holes]: Position[][]): Position[][] {
  const west = Math.min(...outer!.map(([longitude]) => longitude!));
  const turned = (hole: Position[]) => Math.floor((hole[0]![0]! - west) / 360) * 360;
  return [outer!, ...holes.map((hole) => hole.map(([longitude, latitude]) => [longitude! - turned(hole), latitude!]))];
}

/** Land only: borders are disputed in our markets. Natural Earth, public domain. */
export async function loadWorldOutline(): Promise<MultiPolygon> {
  const world = JSON.parse(new TextDecoder().decode(await fetchBytes(landUrl))) as Topology<{
    land: GeometryCollection;
  }>;
  const { features } = feature(world, world.objects.land) as FeatureCollection<MultiPolygon>;
  const polygons = features.flatMap(({ geometry }) => geometry.coordinates).map((rings) => rings.map(unwrap));
  // The data has Antarctica as a hole in a ring around the pole.
  const isPole = (ring: Position[]) => ring.every(([, latitude]) => latitude! < -89.9);
  return {
    type: "MultiPolygon",
    coordinates: polygons.map((rings) => withHolesInside(rings.filter((ring) => !isPole(ring)))),
  };
}
