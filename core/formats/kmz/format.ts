import type { Format } from "#core/formats/format.ts";

export const kmz: Format = {
  id: "kmz",
  name: "KMZ",
  extensions: ["kmz"],
  mediaType: "application/vnd.google-earth.kmz",
  systems: "wgs84",
  takesLayout: false,
  loadVectorReader: async () => (await import("#core/formats/kml/read.ts")).read,
  loadWriter: async () => (await import("./write.ts")).write,
};
