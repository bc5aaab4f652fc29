import type { Format } from "#core/formats/format.ts";

export const gpx: Format = {
  id: "gpx",
  name: "GPX",
  extensions: ["gpx"],
  mediaType: "application/gpx+xml",
  systems: "wgs84",
  takesLayout: false,
};
