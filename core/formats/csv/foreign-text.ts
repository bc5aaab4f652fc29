import { Refusal } from "#core/geodesy/refusal.ts";

/** Files that go by a table's extensions and are full of numbers, which would pass for coordinates. */
const SIGNATURES: [string, RegExp][] = [
  ["Esri ASCII grid", /^\s*ncols\s+\d/i],
  ["NMEA", /^\$G[A-Z]{4},/m],
  ["XML", /^\s*<(?:\?xml|!doctype|html|kml|gpx|LandXML)/i],
  ["JSON", /^\s*(?:\{\s*"|\[\s*[[{])/],
  ["DXF", /^\s*0\s+SECTION\s+2\s/m],
  ["Leica GSI", /^\*?[14]1[\d.]{4}[+-]\w{8}/],
  ["RW5", /^(?:JB,NM|MO,AD\d)/m],
  ["RINEX", /RINEX VERSION \/ TYPE/],
  ["COLMAP", /^# (?:Camera|Image|3D point) list with/],
];

/** Refuses what is not a table of text, going by its decoded beginning. */
export function refuseForeignText(start: string): void {
  const opening = start.slice(0, 4096).replace(/\0+$/, "");
  if (start.trim() === "") throw new Refusal("emptyFile");
  const controls = opening.match(/[^\P{Cc}\t\n\r\f\u0080-\u009f]/gu)?.length ?? 0;
  if (opening === "" || controls > Math.max(1, opening.length / 100)) throw new Refusal("binaryFile");
  const kind = SIGNATURES.find(([, signature]) => signature.test(opening))?.[0];
  if (kind) throw new Refusal("notAPointTable", { kind });
}
