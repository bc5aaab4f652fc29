import type { Format } from "#core/formats/format.ts";

export const kml: Format = {
  id: "kml",
  name: "KML",
  extensions: ["kml"],
  mediaType: "application/vnd.google-earth.kml+xml",
  systems: "wgs84",
  takesLayout: false,
  loadVectorReader: async () => (await import("./read.ts")).read,
  loadWriter: async () => (await import("./write.ts")).write,
};
