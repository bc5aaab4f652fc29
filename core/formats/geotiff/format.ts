import type { Format } from "#core/formats/format.ts";

export const geotiff: Format = {
  id: "geotiff",
  name: "GeoTIFF",
  extensions: ["tif", "tiff"],
  mediaType: "image/tiff",
  systems: "any",
  takesLayout: false,
  loadVectorReader: async () => (await import("./read.ts")).read,
};
