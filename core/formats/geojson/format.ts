import type { Format } from "#core/formats/format.ts";

export const geojson: Format = {
  id: "geojson",
  name: "GeoJSON",
  extensions: ["geojson"],
  mediaType: "application/geo+json",
  systems: "wgs84",
  takesLayout: false,
  loadWriter: async () => (await import("./write.ts")).write,
};
