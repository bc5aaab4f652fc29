import type { Format } from "#core/formats/format.ts";

export const ply: Format = {
  id: "ply",
  name: "PLY",
  extensions: ["ply"],
  mediaType: "application/octet-stream",
  systems: "grid",
  takesLayout: false,
  loadVectorReader: async () => (await import("./read.ts")).read,
};
