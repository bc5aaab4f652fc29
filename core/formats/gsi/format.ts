import type { Format } from "#core/formats/format.ts";

export const gsi: Format = {
  id: "gsi",
  name: "Leica GSI",
  extensions: ["gsi"],
  mediaType: "text/plain",
  systems: "grid",
  takesLayout: false,
  holds: "points",
  recognises: (start) => /^\*?(?:11|41)[\d.]{4}[+-]\S{8,16} +\d\d[\d.]{4}[+-]\S{8}/m.test(start),
  loadVectorReader: async () => (await import("./read.ts")).read,
};
