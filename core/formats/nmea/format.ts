import type { Format } from "#core/formats/format.ts";

const POSITION = String.raw`\$[A-OQ-Z][A-Z\d](?:GGA|RMC|GLL|GNS),`;
const AMID_BINARY = new RegExp(POSITION);
/** A logger may put its clock before each sentence, but a table that quotes a sentence in a column is no log. */
const ON_A_LINE = new RegExp(
  String.raw`^(?:NMEA,|[\d /,.T-]{0,14}:\d\d:[\d.]{2,12}Z?[,;\t]|[^,;\t\r\n]{0,40})${POSITION}`,
  "m",
);

export const nmea: Format = {
  id: "nmea",
  name: "NMEA",
  extensions: ["nmea", "nma", "ubx"],
  mediaType: "text/plain",
  systems: "wgs84",
  takesLayout: false,
  holds: "points",
  recognises: (start) => (start.includes("\0") ? AMID_BINARY : ON_A_LINE).test(start),
  choice: "ellipsoidalHeights",
  loadVectorReader: async () => (await import("./read.ts")).read,
};
