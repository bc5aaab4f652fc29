import type { Format } from "#core/formats/format.ts";

export const jobxml: Format = {
  id: "jobxml",
  name: "Trimble JobXML",
  extensions: ["jxl"],
  mediaType: "application/xml",
  systems: "any",
  takesLayout: false,
  holds: "points",
  recognises: (start) => /<JOBFile[\s>]/.test(start.slice(0, 2000)),
  choice: "gnssPositions",
  loadVectorReader: async () => (await import("./read.ts")).read,
};
