import { Refusal } from "#core/geodesy/refusal.ts";
import { readBearing } from "#core/survey/drawing/typed-numbers.ts";
import { rounded } from "#core/survey/drawing/space.ts";
import type { Note } from "#core/survey/note.ts";
import { ANGLE_NOTATIONS, type AngleNotation } from "#core/survey/read-settings.ts";
import { withAxesSwapped } from "#core/survey/road/convert-plan.ts";
import { designOf } from "#core/survey/road/design.ts";
import { type AnyRow, type Cell, filled, newRoad, type Plan, type Row } from "#core/survey/road/road.ts";
import type { Header } from "./header.ts";
import type { ReadRow } from "./rows.ts";

const info = (code: string, line?: number): Note => ({ code: `road.${code}`, level: "info", line });

/** A clothoid's length is A² / R. */
function spiralOf(length: Cell | undefined, parameter: Cell | undefined, radius: Cell | undefined): Cell | undefined {
  if (length !== undefined || typeof parameter !== "number") return length ?? parameter;
  return typeof radius === "number" && radius !== 0 ? rounded(parameter ** 2 / Math.abs(radius), 7) : parameter;
}

export function intersectionRows(read: ReadRow[], { columns }: Header, notes: Note[]): ReadRow[] {
  const rows: ReadRow[] = [];
  for (const { cells, ...rest } of read) {
    const { name, north, east, radius, station, curveLength, spiral, parameter } = cells;
    const last = rows.at(-1)?.cells;
    // Printed schedules give a point two lines, with its second spiral on the lower.
    if (
      last &&
      [name, north, east, radius].every((cell) => cell === undefined) &&
      (spiral ?? parameter) !== undefined
    ) {
      last.spiralOut = spiralOf(spiral, parameter, last.radius);
      notes.push(info("secondSpiralBelow", rest.line));
      continue;
    }
    const hasOwnExit = columns.has("spiralOut") || columns.has("parameterOut");
    const spiralIn = spiralOf(cells.spiralIn ?? spiral, cells.parameterIn ?? parameter, radius);
    const isShared = !hasOwnExit && !columns.has("spiralIn") && !columns.has("parameterIn");
    const spiralOut = isShared ? spiralIn : spiralOf(cells.spiralOut, cells.parameterOut, radius);
    rows.push({ ...rest, cells: filled({ name, north, east, radius, spiralIn, spiralOut, station, curveLength }) });
  }
  return rows;
}

const differenceOf = (from: Cell | undefined, to: Cell | undefined) =>
  typeof from === "number" && typeof to === "number" ? rounded(to - from, 7) : undefined;

/** With one column of radii, a spiral runs from the radius before it to the one after it. */
function spiralRadii(rows: AnyRow[], at: number): AnyRow {
  const [before, own, after] = [rows[at - 1], rows[at]!, rows[at + 1]];
  const [start, end] = [before, after].map((other) => (other?.kind === "arc" ? other.radius : undefined));
  if ((start ?? end) !== undefined) return { radius: start ?? 0, endRadius: end ?? 0 };
  // Two spirals may meet with no arc between them.
  const isEntry = after?.kind === "spiral" && before?.kind !== "spiral";
  return isEntry ? { radius: 0, endRadius: own.radius } : { radius: own.radius, endRadius: 0 };
}

export function elementRows(read: ReadRow[], { columns }: Header, notes: Note[]): ReadRow[] {
  const all = read.map(({ cells }) => cells);
  const isNegative = (cell: Cell | undefined) => typeof cell === "number" && cell < 0;
  const isSigned =
    !columns.has("turn") && all.some(({ radius, endRadius }) => isNegative(radius) || isNegative(endRadius));
  if (isSigned) notes.push(info("handsBySign"));
  const rows = read.map((row, at) => {
    const { endStation, ...cells } = row.cells;
    if (!columns.has("length")) cells.length = differenceOf(cells.station, endStation ?? all[at + 1]?.station);
    if (cells.kind === "spiral" && !columns.has("endRadius")) Object.assign(cells, spiralRadii(all, at));
    if (!cells.kind && columns.has("endRadius") && cells.radius && cells.endRadius === undefined) cells.kind = "arc";
    if (cells.kind === "arc" && cells.endRadius === 0) cells.endRadius = undefined;
    const isCurved = Boolean(cells.radius) || Boolean(cells.endRadius);
    if (isSigned && isCurved) cells.turn = isNegative(cells.radius) || isNegative(cells.endRadius) ? "left" : "right";
    if (!isCurved && /^[0-]$/.test(row.texts.turn ?? "")) cells.turn = undefined;
    return { ...row, cells: filled(cells) };
  });
  // A last row with no length is the road's end.
  const [before, last] = rows.slice(-2).map(({ cells }) => cells);
  if (!last || last.length !== undefined || last.kind !== undefined) return rows;
  Object.assign(before!, filled({ endNorth: before!.endNorth ?? last.north, endEast: before!.endEast ?? last.east }));
  return rows.slice(0, -1);
}

/** 45.3015 is two different azimuths. Its digits may rule one out, or the rows' own coordinates may. */
export function settleAzimuths(rows: ReadRow[], heading: string, notes: Note[]): AngleNotation {
  const readAs = (notation: AngleNotation) =>
    rows.map(({ texts: { azimuth } }) => (azimuth ? readBearing(azimuth, { notation, decimalComma: true }) : 0));
  const [degrees, packed] = ANGLE_NOTATIONS.map(readAs) as [(number | string)[], (number | string)[]];
  if (/dd\.?mm|dms|度分秒/i.test(heading)) return "dd.mmss";
  const at = degrees.findIndex((angle, nth) => typeof angle === "number" && angle !== packed[nth]);
  if (at < 0 || packed.some((angle, nth) => typeof angle === "string" && typeof degrees[nth] === "number"))
    return "degrees";

  const [asDegrees, asPacked] = [degrees, packed].map((azimuths) => {
    const plan: Plan = {
      method: "elements",
      rows: rows.map(({ cells }, nth): Row<"elements"> =>
        "azimuth" in cells ? { ...cells, azimuth: azimuths[nth] } : cells,
      ),
    };
    const misses = [plan, withAxesSwapped(plan, false)].map((each) =>
      designOf(newRoad({ plan: each })).findings.reduce(
        (sum, { code, size = 0 }) => sum + (code === "road.gap" || code === "road.endDiffers" ? size : 0),
        0,
      ),
    );
    return Math.min(...misses);
  }) as [number, number];
  if (Math.max(asDegrees, asPacked) <= 3 * Math.min(asDegrees, asPacked) + 0.01)
    throw new Refusal("road.azimuthUnclear", { text: rows[at]!.texts.azimuth! }, rows[at]!.line);
  notes.push(info(asPacked < asDegrees ? "azimuthsPacked" : "azimuthsDecimal"));
  return asPacked < asDegrees ? "dd.mmss" : "degrees";
}
