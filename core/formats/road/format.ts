import type { Format } from "#core/formats/format.ts";

/** It is known by the ending `.road.json`, since `.json` alone is GeoJSON's. */
export const savedRoad: Format = {
  id: "road",
  name: "Cloud Survey .road.json",
  extensions: [],
  mediaType: "application/json",
  systems: "any",
  takesLayout: false,
  northFirst: true,
  loadVectorReader: async () => (await import("./read.ts")).read,
};
