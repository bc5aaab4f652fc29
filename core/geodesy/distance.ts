import geographiclib from "geographiclib-geodesic";

const { Geodesic } = geographiclib;

/** The distance in metres, and the azimuth at the start in degrees from true north. */
export function geodesicTo(from: readonly [number, number], to: readonly [number, number]) {
  const { s12, azi1 } = Geodesic.WGS84.Inverse(from[1], from[0], to[1], to[0]);
  return { distance: s12!, azimuth: (azi1! + 360) % 360 };
}

/** Metres along the WGS 84 ellipsoid between two `[longitude, latitude]` pairs. */
export function geodesicDistance(from: readonly [number, number], to: readonly [number, number]): number {
  return Geodesic.WGS84.Inverse(from[1], from[0], to[1], to[0], Geodesic.DISTANCE).s12!;
}
