import { cass } from "./cass/format.ts";
import { csv } from "./csv/format.ts";
import { dxf } from "./dxf/format.ts";
import type { Format } from "./format.ts";
import { geojson } from "./geojson/format.ts";
import { kml } from "./kml/format.ts";
import { xlsx } from "./xlsx/format.ts";

export const FORMATS: readonly Format[] = [csv, cass, xlsx, dxf, kml, geojson];

export function formatById(id: string): Format | undefined {
  return FORMATS.find((format) => format.id === id);
}

export function formatOfFileName(fileName: string): Format | undefined {
  const extension = fileName.slice(fileName.lastIndexOf(".") + 1).toLowerCase();
  return FORMATS.find((format) => format.extensions.includes(extension));
}
