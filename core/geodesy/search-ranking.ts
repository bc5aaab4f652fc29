import { TABLES } from "./catalogue-data.ts";
import { areaAt, type SystemRow } from "./catalogue-tables.ts";
import { areaWidth } from "./known-systems.ts";

/** National grids in daily use. EPSG does not say which they are, and many stand on an older datum. */
const NATIONAL_GRIDS = new Set([
  2039, 2056, 2100, 2154, 2157, 2169, 2180, 2326, 3006, 3059, 3067, 3301, 3346, 3414, 3763, 3765, 3794, 3812, 3826,
  3844, 5179, 5514, 23700, 27700, 28992, 31370, 2193,
]);
const NATIONAL_SERIES =
  /^(CGCS2000 \/ 3-degree|(GSK-2011|Pulkovo 1942) \/ Gauss-Kruger zone|GDA2020 \/ MGA|ETRS89 \/ UTM zone \d+N$)/;
const WORLDWIDE = /^WGS 84( \/ UTM zone \d+[NS])?$/;

/** Realisations that a later one has replaced, or that are not yet in general use. */
const INTERIM = /\((HARN|NSRS2007|CORS96|FBN|CSRS\)v\d|CSRS98)|TRF2022|^(GDA94|JGD2000|WGS 72|SIRGAS 1995)/;

/** Lower is better: a small area on a current datum. One step is worth a halving of the area. */
export function remoteness(row: SystemRow, longitude: number, latitude: number): number {
  const [code, name, projection, , , shift, areaPosition, status] = row;
  const area = areaAt(TABLES, areaPosition);
  // Below some square degrees a grid serves one railway or mine, and smaller is no longer better.
  const size = Math.log2(Math.max(4, areaWidth(area) * (area[3] - area[1])));
  const geographic = TABLES.projections[projection]!.startsWith("+proj=longlat");
  const older = TABLES.shifts[shift]!.kind !== "equal";
  const across = ((longitude - area[0] + 360) % 360) / areaWidth(area);
  const offCentre = 2 * Math.max(Math.abs(across - 0.5), Math.abs((latitude - area[1]) / (area[3] - area[1]) - 0.5));
  // The rim of a country's bounding box is mostly abroad. On an older datum the grid would otherwise sink from sight.
  if (NATIONAL_GRIDS.has(code) && (older || offCentre < 0.8)) return size - 8;
  if (NATIONAL_SERIES.test(name)) return size - (older ? 4.5 : 5);
  if (WORLDWIDE.test(name)) return size - 4 + (status === "3d" ? 8 : 0);
  const extras = (geographic ? 8 : 0) + (status === "3d" ? 8 : 0) + (INTERIM.test(name) ? 5 : 0);
  return size + offCentre + extras + (older ? 7 : 0);
}

/** Lower is better, where no place is given: the worldwide and national systems, then those on a current datum. */
export function obscurity([code, name, , , , shift, , status]: SystemRow): number {
  if (status === "3d") return 5;
  if (WORLDWIDE.test(name)) return code === 4326 ? 0 : 1;
  if (NATIONAL_GRIDS.has(code) || NATIONAL_SERIES.test(name) || code === 3857) return 2;
  return TABLES.shifts[shift]!.kind === "equal" && !INTERIM.test(name) ? 3 : 4;
}
