import type { Format } from "#core/formats/format.ts";

export const gpx: Format = {
  id: "gpx",
  name: "GPX",
  extensions: ["gpx"],
  mediaType: "application/gpx+xml",
  systems: "wgs84",
  takesLayout: false,
  loadVectorReader: async () => (await import("./read.ts")).read,
  loadWriter: async () => (await import("./write.ts")).write,
};
