import geographiclib from "geographiclib-geodesic";

const { Geodesic } = geographiclib;

/** Metres along the WGS 84 ellipsoid between two `[longitude, latitude]` pairs. */
export function geodesicDistance(from: readonly [number, number], to: readonly [number, number]): number {
  return Geodesic.WGS84.Inverse(from[1], from[0], to[1], to[0], Geodesic.DISTANCE).s12!;
}
