import type { Format } from "#core/formats/format.ts";

export const mif: Format = {
  id: "mif",
  name: "MapInfo MIF",
  extensions: ["mif"],
  mediaType: "text/plain",
  systems: "any",
  takesLayout: false,
  loadVectorReader: async () => (await import("./read.ts")).read,
};
