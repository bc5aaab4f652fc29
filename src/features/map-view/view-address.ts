import type { Viewpoint } from "#src/map/camera.ts";

/** `#zoom/latitude/longitude`, and a bearing if the map is turned, with the digits that a pixel needs. */
export function writeView({ zoom, centre: [longitude, latitude], bearing }: Viewpoint): string {
  const places = Math.ceil(Math.log10((512 * 2 ** zoom) / 360)) + 1;
  const rounded = (value: number, digits: number) => Number(value.toFixed(digits));
  const parts = [rounded(zoom, 4), latitude.toFixed(places), longitude.toFixed(places)];
  return `#${[...parts, ...(rounded(bearing, 1) === 0 ? [] : [rounded(bearing, 1)])].join("/")}`;
}

export function readView(fragment: string): Viewpoint | null {
  if (!/^#[\d.]+(\/-?[\d.]+){2,3}$/.test(fragment)) return null;
  const [zoom = NaN, latitude = NaN, longitude = NaN, bearing = 0] = fragment.slice(1).split("/").map(Number);
  const valid = Math.abs(latitude) <= 90 && Number.isFinite(zoom + longitude + bearing);
  return valid ? { zoom, centre: [longitude, latitude], bearing } : null;
}
