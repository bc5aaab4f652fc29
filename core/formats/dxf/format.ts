import type { Format } from "#core/formats/format.ts";

export const dxf: Format = {
  id: "dxf",
  name: "DXF",
  extensions: ["dxf"],
  mediaType: "image/vnd.dxf",
  systems: "grid",
  takesLayout: false,
  holds: "drawing",
  loadVectorReader: async () => (await import("./read.ts")).read,
  loadWriter: async () => (await import("./write.ts")).write,
};
