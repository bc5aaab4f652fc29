import type { Format } from "#core/formats/format.ts";

export const landxml: Format = {
  id: "landxml",
  name: "LandXML",
  extensions: ["xml", "landxml"],
  mediaType: "application/xml",
  systems: "grid",
  takesLayout: false,
  holds: "models",
  northFirst: true,
  recognises: (start) => /<(?:\w+:)?LandXML[\s>]/.test(start.slice(0, 4000)),
  loadVectorReader: async () => (await import("./read.ts")).read,
  loadWriter: async () => (await import("./write.ts")).write,
};
