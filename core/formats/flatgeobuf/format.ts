import type { Format } from "#core/formats/format.ts";

export const flatgeobuf: Format = {
  id: "flatgeobuf",
  name: "FlatGeobuf",
  extensions: ["fgb"],
  mediaType: "application/flatgeobuf",
  systems: "any",
  takesLayout: false,
  loadVectorReader: async () => (await import("./read.ts")).read,
  loadWriter: async () => (await import("./write.ts")).write,
};
