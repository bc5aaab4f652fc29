import { decimalOf, fixed, inDegrees, tidy } from "#core/formats/instruments/fields.ts";
import { isoTime, timeOfWeek, utcOfGps } from "#core/formats/instruments/gps-time.ts";
import { scanLines } from "#core/formats/instruments/lines.ts";
import { PointLog } from "#core/formats/instruments/point-log.ts";
import type { VectorReader } from "#core/formats/vector-reader.ts";
import { type Stated, statedSystem } from "#core/formats/vector/stated-system.ts";
import { Tallies } from "#core/formats/vector/tallies.ts";
import { Refusal } from "#core/geodesy/refusal.ts";
import type { Note } from "#core/survey/note.ts";
import { fieldsOf, type Header, newHeader, readHeaderLine } from "./header.ts";
import { deviationsOf, layoutOf, placeOf, widthOf } from "./positions.ts";

/** By Q. PPP is counted as float: its ambiguities are not fixed. */
const SOLUTIONS = ["", "fixed", "float", "differential", "differential", "single", "float"];
/** Q, ns, six deviations, age and ratio. */
const QUALITY_FIELDS = 10;
const DATE = /^"?(\d{4})[/-](\d\d)[/-](\d\d)\W+(\d\d):(\d\d):(\d\d(?:\.\d+|,\d+(?=[\s;]))?)/;
const JST_AHEAD = 9 * 3_600_000;

/** The time is on the file's own clock. */
function splitTime(text: string): { time: number; fields: string[] } {
  const date = DATE.exec(text);
  if (!date) {
    const [week, seconds, ...fields] = fieldsOf(text);
    return { time: /^\d{3,4}$/.test(week ?? "") ? timeOfWeek(Number(week), decimalOf(seconds)) : NaN, fields };
  }
  const minute = Date.parse(`${date[1]}-${date[2]}-${date[3]}T${date[4]}:${date[5]}Z`);
  const time = minute + Math.round(Number(date[6]!.replace(",", ".")) * 1000);
  return { time, fields: fieldsOf(text.slice(date[0].length)) };
}

const utcOf = (time: number, clock = "GPST") =>
  clock === "GPST" ? utcOfGps(time) : clock === "JST" ? time - JST_AHEAD : time;

async function systemOf({ datum, isOrthometric, clock }: Header): Promise<Stated> {
  const kind = !clock ? "unknown" : isOrthometric ? "orthometric" : "ellipsoidal";
  if (datum === "WGS84") return { system: inDegrees(kind), isAssumed: !clock };
  const stated = await statedSystem(datum === "Tokyo" ? "EPSG:4301" : datum);
  return stated.system ? { system: inDegrees(kind, stated.system) } : stated;
}

function notesOf({ clock, layout, isOrthometric }: Header): Note[] {
  const notes: Note[] = [];
  if (!clock) notes.push({ code: "posWithoutHeader", level: "warning" });
  else notes.push({ code: isOrthometric ? "posOrthometric" : "posEllipsoidal", level: "info" });
  if (clock && clock !== "UTC") notes.push({ code: "timesConverted", level: "info", params: { clock } });
  if (layout === "enu") notes.push({ code: "posBaselines", level: "info" });
  return notes;
}

/** A solution file of RTKLIB, or of the programs built on it, such as Emlid Studio. */
export const read: VectorReader = async ({ sources: [source], onProgress }) => {
  const [log, tallies] = [new PointLog(), new Tallies()];
  let header = newHeader();
  let first: Header | undefined;

  function readLine(content: string, line: number): void {
    if (/^"?%/.test(content)) {
      // Files that were joined each bring a header.
      if (/^%\W*program/.test(content)) header = newHeader();
      readHeaderLine(header, content.replace(/^"/, ""));
      return;
    }
    if (!/\w/.test(content)) return;
    const { time, fields } = splitTime(content);
    const isWhole = !Number.isNaN(time) && fields.length >= (header.width ?? 3 + QUALITY_FIELDS);
    if (!isWhole || fields.length > (header.width ?? Infinity)) {
      tallies.add("recordsUnreadable", "skipped", line);
      return;
    }
    const layout = (header.layout ??= layoutOf(fields));
    if (!layout || (layout === "enu" && !header.base)) throw new Refusal("posBaselinesWithoutBase", {}, line);
    first ??= { ...header };
    if (first.datum !== header.datum || first.isOrthometric !== header.isOrthometric)
      throw new Refusal("posHeadersDiffer", {}, line);

    const [quality, satellites, ...rest] = fields.slice(widthOf(layout));
    const [place, solution] = [placeOf(layout, fields, header.base), SOLUTIONS[decimalOf(quality)]];
    if (quality === "0") tallies.add("epochsWithoutFix", "skipped", line);
    else if (quality === "7") tallies.add("epochsEstimated", "skipped", line);
    else if (!place || !solution) tallies.add("recordsUnreadable", "skipped", line);
    else {
      const [hrms, vrms] = deviationsOf(layout, rest.slice(0, 6).map(decimalOf), place).map((rms) =>
        fixed(rms || NaN, 4),
      );
      const [age, ratio] = [tidy(rest[6]), tidy(rest[7])];
      const own = { time: isoTime(utcOf(time, header.clock)), solution, hrms, vrms, satellites: tidy(satellites) };
      log.add({ ...place, cells: { ...header.cells, ...own, age, ratio } });
    }
  }

  await scanLines(source, readLine, onProgress);
  const layers = [{ table: log.finish(), ...(await systemOf(first ?? header)), heightUnit: "metre" as const }];
  return { settings: {}, layers, ...tallies.report(first ? notesOf(first) : []) };
};
