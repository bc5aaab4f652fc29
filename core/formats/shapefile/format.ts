import type { Format } from "#core/formats/format.ts";

export const shapefile: Format = {
  id: "shapefile",
  name: "Shapefile",
  extensions: ["zip", "shp"],
  mediaType: "application/zip",
  systems: "any",
  takesLayout: false,
  loadVectorReader: async () => (await import("./read.ts")).read,
  loadWriter: async () => (await import("./write.ts")).write,
};
