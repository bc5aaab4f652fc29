import type { Format } from "#core/formats/format.ts";

export const mrk: Format = {
  id: "mrk",
  name: "DJI MRK",
  extensions: ["mrk"],
  mediaType: "text/plain",
  systems: "wgs84",
  takesLayout: false,
  holds: "points",
  recognises: (start) => /^\d+\s+[\d.]+\s+\[\d+\]\s+-?\d+,N\s.{0,200},Ellh/m.test(start),
  loadVectorReader: async () => (await import("./read.ts")).read,
};
