import type { Format } from "#core/formats/format.ts";

export const dwg: Format = {
  id: "dwg",
  name: "DWG",
  extensions: ["dwg"],
  mediaType: "image/vnd.dwg",
  systems: "grid",
  takesLayout: false,
  loadVectorReader: async () => (await import("./read.ts")).read,
};
