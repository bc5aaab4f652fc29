import type { Format } from "#core/formats/format.ts";

export const rw5: Format = {
  id: "rw5",
  name: "Carlson RW5",
  extensions: ["rw5"],
  mediaType: "text/plain",
  systems: "grid",
  takesLayout: false,
  holds: "points",
  recognises: (start) => /^(?:--)?(?:JB,NM|MO,AD\d)/m.test(start),
  choice: "gnssPositions",
  loadVectorReader: async () => (await import("./read.ts")).read,
};
