import type { Format } from "#core/formats/format.ts";

export const rtklib: Format = {
  id: "rtklib",
  name: "RTKLIB",
  extensions: ["pos", "llh"],
  mediaType: "text/plain",
  systems: "wgs84",
  takesLayout: false,
  holds: "points",
  recognises: (start) => /^"?%\W*(?:GPST|UTC|JST)\W+(?:latitude|x-ecef|e-baseline)\(/m.test(start),
  loadVectorReader: async () => (await import("./read.ts")).read,
};
