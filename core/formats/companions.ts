import { stemOf } from "./parts.ts";

/** How the names end of files that are read together with others in and below their folder. */
export const COMPANIED = [".obj", ".gltf", ".ply", "tileset.json", ".tif", ".tiff"];

const OF_MODEL = /\.(?:mtl|bin|jpe?g|png|webp|ktx2|bmp|tga)$/i;
const TILE = /\.(?:b3dm|cmpt|i3dm|pnts|subtree|glb|gltf|json)$/i;
const GEOREFERENCE = /(?:^|\/)(?:metadata\.xml|coords\.txt)$|(?:_geo\.txt|_offset\.xyz|_wkt\.prj)$/i;
const WORLD_FILE = /\.(?:tfw|tiff?w|wld|prj)$/i;

export const isTileset = (path: string): boolean => /(?:^|\/)tileset\.json$/i.test(path);

/** What a file's layer is called. Every tileset has the same name, so it takes its folder's. */
export const titleOf = (path: string): string => (isTileset(path) && path.split("/").at(-2)) || stemOf(path);

export const isGeoreference = (path: string): boolean => GEOREFERENCE.test(path) || WORLD_FILE.test(path);

/** It means nothing by itself, so it is not refused while it waits for the file that it goes with. */
export const isOnlyCompanion = (path: string): boolean =>
  /\.(?:mtl|bin|ktx2|tga|b3dm|cmpt|i3dm|pnts|subtree|tfw|tiff?w|wld)$|_geo\.txt$|_offset\.xyz$/i.test(path);

/** `path` is counted from the main file's folder. */
export function isCompanion(main: string, path: string): boolean {
  if (/\.tiff?$/i.test(main))
    return !path.includes("/") && WORLD_FILE.test(path) && stemOf(path).toLowerCase() === stemOf(main).toLowerCase();
  if (isTileset(main)) return !/^tileset\.json$/i.test(path) && (TILE.test(path) || OF_MODEL.test(path));
  return OF_MODEL.test(path) || (GEOREFERENCE.test(path) && !path.includes("/"));
}
