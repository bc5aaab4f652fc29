import type { Format } from "#core/formats/format.ts";

export const cass: Format = {
  id: "cass",
  name: "CASS",
  extensions: ["dat"],
  mediaType: "text/plain",
  systems: "grid",
  takesLayout: false,
  holds: "points",
  loadReader: async () => (await import("./read.ts")).read,
  loadWriter: async () => (await import("./write.ts")).write,
};
