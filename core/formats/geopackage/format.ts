import type { Format } from "#core/formats/format.ts";

export const geopackage: Format = {
  id: "geopackage",
  name: "GeoPackage",
  extensions: ["gpkg"],
  mediaType: "application/geopackage+sqlite3",
  systems: "any",
  takesLayout: false,
  loadVectorReader: async () => (await import("./read.ts")).read,
  loadWriter: async () => (await import("./write.ts")).write,
};
