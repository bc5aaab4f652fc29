import type { Format } from "#core/formats/format.ts";

export const geojson: Format = {
  id: "geojson",
  name: "GeoJSON",
  extensions: ["geojson", "json", "geojsonl", "geojsons"],
  readOnly: ["geojsonl", "geojsons"],
  mediaType: "application/geo+json",
  systems: "wgs84",
  takesLayout: false,
  takesLegacyCrs: true,
  loadVectorReader: async () => (await import("./read.ts")).read,
  loadWriter: async () => (await import("./write.ts")).write,
};
