import type { Format } from "#core/formats/format.ts";

export const csv: Format = {
  id: "csv",
  name: "CSV",
  extensions: ["csv", "txt", "tsv", "asc", "xyz", "pnt"],
  mediaType: "text/csv",
  systems: "any",
  takesLayout: true,
  loadReader: async () => (await import("./read.ts")).read,
  loadWriter: async () => (await import("./write.ts")).write,
};
