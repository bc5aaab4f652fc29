import { isRoadName } from "#core/survey/road/file-name.ts";
import { cass } from "./cass/format.ts";
import { isTileset } from "./companions.ts";
import { csv } from "./csv/format.ts";
import { dwg } from "./dwg/format.ts";
import { dxf } from "./dxf/format.ts";
import { flatgeobuf } from "./flatgeobuf/format.ts";
import type { Format } from "./format.ts";
import { geojson } from "./geojson/format.ts";
import { geopackage } from "./geopackage/format.ts";
import { geotiff } from "./geotiff/format.ts";
import { gpx } from "./gpx/format.ts";
import { gsi } from "./gsi/format.ts";
import { jobxml } from "./jobxml/format.ts";
import { kml } from "./kml/format.ts";
import { kmz } from "./kmz/format.ts";
import { landxml } from "./landxml/format.ts";
import { las } from "./las/format.ts";
import { gltf, obj, tiles } from "./mesh/format.ts";
import { mif } from "./mif/format.ts";
import { mrk } from "./mrk/format.ts";
import { nmea } from "./nmea/format.ts";
import { odm } from "./odm/format.ts";
import { ply } from "./ply/format.ts";
import { roadTable } from "./road-table/format.ts";
import { savedRoad } from "./road/format.ts";
import { rtklib } from "./rtklib/format.ts";
import { rw5 } from "./rw5/format.ts";
import { shapefile } from "./shapefile/format.ts";
import { xlsx } from "./xlsx/format.ts";

export const FORMATS: readonly Format[] = [
  csv,
  cass,
  xlsx,
  dxf,
  dwg,
  kml,
  kmz,
  shapefile,
  geojson,
  gpx,
  geopackage,
  flatgeobuf,
  mif,
  landxml,
  roadTable,
  savedRoad,
  las,
  ply,
  geotiff,
  gltf,
  obj,
  tiles,
  jobxml,
  rw5,
  gsi,
  rtklib,
  mrk,
  nmea,
  odm,
];

export const WRITABLE_FORMATS = FORMATS.filter(({ loadWriter }) => loadWriter);

export function formatById(id: string): Format | undefined {
  return FORMATS.find((format) => format.id === id);
}

export function formatOfFileName(fileName: string): Format | undefined {
  if (isRoadName(fileName)) return savedRoad;
  if (isTileset(fileName)) return tiles;
  const extension = fileName.slice(fileName.lastIndexOf(".") + 1).toLowerCase();
  return FORMATS.find((format) => format.extensions.includes(extension));
}

export const isReadable = ({ loadReader, loadVectorReader }: Format): boolean =>
  Boolean(loadReader ?? loadVectorReader);
