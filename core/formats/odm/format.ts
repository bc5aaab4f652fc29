import type { Format } from "#core/formats/format.ts";

export const odm: Format = {
  id: "odm",
  name: "OpenDroneMap GCP",
  extensions: [],
  mediaType: "text/plain",
  systems: "any",
  takesLayout: false,
  holds: "points",
  recognises: (start) =>
    /^(?:\+proj=|EPSG:\d|WGS84\sUTM\s\d)/im.test(start.slice(0, 2000)) &&
    /^[ \t]*(?:(?:-?[\d.]+|nan)[ \t]+){5}\S+\.[a-z]{3,4}\b/im.test(start),
  loadVectorReader: async () => (await import("./read.ts")).read,
};
