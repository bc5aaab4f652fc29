import type { Format } from "#core/formats/format.ts";

export const kmz: Format = {
  id: "kmz",
  name: "KMZ",
  extensions: ["kmz"],
  mediaType: "application/vnd.google-earth.kmz",
  systems: "wgs84",
  takesLayout: false,
};
