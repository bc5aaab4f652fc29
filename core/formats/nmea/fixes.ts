import { decimalOf, isOnGlobe } from "#core/formats/instruments/fields.ts";

/** A position, or why a sentence that should hold one does not. */
export type Fix = { latitude: number; longitude: number; solution: string } | "none" | "estimated" | "unreadable";

/** GGA's digits and the other sentences' letters. 3 and P are the military code, and 9 is NovAtel's SBAS. */
const QUALITIES = new Map(
  Object.entries({ single: "13AP", differential: "29D", fixed: "4R", float: "5F" }).flatMap(([solution, codes]) =>
    codes.split("").map((code) => [code, solution] as const),
  ),
);
/** Dead reckoning, typed in and simulated. */
const ESTIMATED = /^[678EMS]$/;
const ANGLE = /^(\d{0,3})([0-5]\d(?:\.\d+)?)$/;
const CLOCK = /^([01]\d|2[0-3])([0-5]\d)((?:[0-5]\d|60)(?:\.\d+)?)$/;

function angleOf(text = "", letter: string | undefined, positive: string, negative: string): number {
  const parts = ANGLE.exec(text);
  const sign = letter === positive ? 1 : letter === negative ? -1 : NaN;
  return parts ? sign * (Number(parts[1]) + Number(parts[2]) / 60) : NaN;
}

/** `quality` is GGA's digit, or the mode letter that RMC and GLL have had since NMEA 2.3. */
function fixAt(fields: string[], at: number, quality = ""): Fix {
  if (ESTIMATED.test(quality)) return "estimated";
  if (quality === "0" || quality === "N" || !fields[at]) return "none";
  const latitude = angleOf(fields[at], fields[at + 1], "N", "S");
  const longitude = angleOf(fields[at + 2], fields[at + 3], "E", "W");
  if (!isOnGlobe(latitude, longitude)) return "unreadable";
  if (latitude === 0 && longitude === 0) return "none";
  return { latitude, longitude, solution: QUALITIES.get(quality) ?? "" };
}

const fixOfGga = (fields: string[]): Fix => (fields.length < 12 ? "unreadable" : fixAt(fields, 1, fields[5] || "0"));
const fixOfRmc = (fields: string[]): Fix => (fields[1] === "A" ? fixAt(fields, 2, fields[11]) : "none");
const fixOfGll = (fields: string[]): Fix => (fields[5] === "V" ? "none" : fixAt(fields, 0, fields[6]));

type Sentences = Partial<Record<"GGA" | "GNS" | "RMC" | "GLL", { fields: string[] }>>;

/** From the best sentence that an epoch has. */
export function fixOf({ GNS, GGA = GNS, RMC, GLL }: Sentences): Fix | undefined {
  if (GGA) return fixOfGga(GGA.fields);
  return RMC ? fixOfRmc(RMC.fields) : GLL && fixOfGll(GLL.fields);
}

/** GNS has GGA's fields without their units, and a mode letter for each constellation, of which the best counts. */
export function asGga(fields: string[]): string[] {
  if (fields.length < 10) return fields.slice(0, 1);
  const mode = ["R", "F", "P", "D", "A", "E", "M", "S"].find((letter) => fields[5]!.includes(letter)) ?? "N";
  return [...fields.slice(0, 5), mode, ...fields.slice(6, 9), "M", fields[9]!, "M", ...fields.slice(10, 12)];
}

/** Milliseconds since midnight, or NaN. */
export function clockOf(text = ""): number {
  const parts = CLOCK.exec(text);
  return parts ? Math.round((Number(parts[1]) * 3600 + Number(parts[2]) * 60 + Number(parts[3])) * 1000) : NaN;
}

function midnightOf(year: number, month: number, day: number): number {
  const isDay = year >= 1980 && year < 2200 && month >= 1 && month <= 12 && day >= 1 && day <= 31;
  return isDay ? Date.UTC(year, month - 1, day) : NaN;
}

export function dateOfRmc({ 8: text = "" }: string[]): number {
  if (!/^\d{6}$/.test(text)) return NaN;
  const year = Number(text.slice(4));
  return midnightOf(year + (year < 80 ? 2000 : 1900), Number(text.slice(2, 4)), Number(text.slice(0, 2)));
}

export const dateOfZda = ([, day, month, year]: string[]): number =>
  midnightOf(decimalOf(year), decimalOf(month), decimalOf(day));

/** In metres, from whichever of its three units is filled. */
export function depthOfDbt([feet, , metres, , fathoms]: string[]): string {
  if (metres) return metres;
  return (feet ? decimalOf(feet) * 0.3048 : decimalOf(fathoms) * 1.8288).toFixed(2);
}
