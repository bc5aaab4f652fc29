import type { Format } from "#core/formats/format.ts";

export const las: Format = {
  id: "las",
  name: "LAS, LAZ",
  extensions: ["las", "laz"],
  mediaType: "application/vnd.las",
  systems: "any",
  takesLayout: false,
  loadVectorReader: async () => (await import("./read.ts")).read,
};
