import type { Format } from "#core/formats/format.ts";

export const xlsx: Format = {
  id: "xlsx",
  name: "Excel",
  extensions: ["xlsx"],
  mediaType: "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
  systems: "any",
  takesLayout: true,
  loadReader: async () => (await import("./read.ts")).read,
  loadWriter: async () => (await import("./write.ts")).write,
};
