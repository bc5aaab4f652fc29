import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

export const ROWS = 1_000_000;
export const EPSG = 4547;
export const OGR2OGR = process.env.OGR2OGR ?? "ogr2ogr";

const CODES = ["GS", "EP", "CL", "TOP", "TOE", "TREE", "FENCE", "BLDG"];

/** Seeded points, scattered over 3 km by 2 km, in no spatial order. */
export function writeSurvey(folder: string, length = ROWS): string {
  let seed = 20_380;
  const random = () => (seed = (seed * 48_271) % 2_147_483_647) / 2_147_483_647;
  const rows = Array.from({ length }, (_, i) => {
    const position = [3_375_000 + 2000 * random(), 528_000 + 3000 * random(), 20 + 30 * random()];
    return `P${i + 1},${position.map((value) => value.toFixed(3)).join(",")},${CODES[i % CODES.length]}\n`;
  });
  const path = join(folder, "million.csv");
  writeFileSync(path, `Point,Northing,Easting,Elevation,Code\n${rows.join("")}`);
  return path;
}

export function reprojecting(csv: string, format: string, output: string): string[] {
  const columns = [
    "X_POSSIBLE_NAMES=Easting",
    "Y_POSSIBLE_NAMES=Northing",
    "Z_POSSIBLE_NAMES=Elevation",
    "KEEP_GEOM_COLUMNS=NO",
  ];
  return [
    "-f",
    format,
    output,
    csv,
    "-s_srs",
    `EPSG:${EPSG}`,
    "-t_srs",
    "EPSG:4326",
    ...columns.flatMap((option) => ["-oo", option]),
  ];
}

/** GDAL's GeoJSON of the survey: the peer's input, and the independent answer to where some of the points are. */
export function writeGeoJson(csv: string, folder: string, sampleSize: number) {
  const path = join(folder, "million.geojson");
  execFileSync(OGR2OGR, [...reprojecting(csv, "GeoJSON", path), "-dim", "XY", "-lco", "COORDINATE_PRECISION=9"]);
  const lines = readFileSync(path, "utf8")
    .split("\n")
    .filter((line) => line.includes('"Feature"'));
  const sample = Array.from({ length: sampleSize }, (_, i) => {
    const { properties, geometry } = JSON.parse(
      lines[Math.round((i * (ROWS - 1)) / (sampleSize - 1))].replace(/,\s*$/, ""),
    );
    return { name: properties.Point, longitude: geometry.coordinates[0], latitude: geometry.coordinates[1] };
  });
  return { path, sample };
}
