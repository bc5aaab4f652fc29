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

const differenceOf = (from: Cell | undefined, to: Cell | undefined) =>
  typeof from === "number" && typeof to === "number" ? rounded(to - from, 7) : undefined;

const sizeOf = (cell: Cell | undefined) => (typeof cell === "number" ? Math.abs(cell) : undefined) || undefined;

/** A spiral's two radii, from one column that gives only its sharper end. Where that leaves doubt, its row is marked. */
function withBothRadii(own: AnyRow, before: AnyRow = {}, after: AnyRow = {}): AnyRow {
  const turnsAlike = ({ turn }: AnyRow) => !turn || !own.turn || turn === own.turn;
  const reached = before.kind === "spiral" ? before.endRadius : before.radius;
  const start = turnsAlike(before) ? sizeOf(reached) : undefined;
  const ahead = after.kind === "arc" && turnsAlike(after) ? sizeOf(after.radius) : undefined;
  // Two spirals may meet with no arc between them.
  const end = ahead ?? (start === undefined && after.kind === "spiral" ? sizeOf(own.radius) : undefined);
  const hands = new Set([own.turn, start && before.turn, ahead && after.turn].filter(Boolean));
  const isSure = (start ?? end) && [start, end].includes(sizeOf(own.radius) ?? start ?? end) && hands.size < 2;
  return isSure ? { ...own, radius: start ?? 0, endRadius: end ?? 0, turn: [...hands][0] } : { ...own, endRadius: "?" };
}

export function elementRows(read: ReadRow[], { columns }: Header, notes: Note[]): ReadRow[] {
  const all = read.map(({ cells }) => cells);
  const isNegative = (cell: Cell | undefined) => typeof cell === "number" && cell < 0;
  const isSigned =
    !columns.has("turn") && all.some(({ radius, endRadius }) => isNegative(radius) || isNegative(endRadius));
  if (isSigned) notes.push(info("handsBySign"));
  const rows = read.map((row, at) => {
    const { endStation, ...cells } = row.cells;
    for (const field of cells.kind === "arc" ? [] : ["radius", "endRadius"]) {
      // Calculators have no infinity, so their users type nines.
      if (!/^-?9{4,}$/.test(row.texts[field] ?? "")) continue;
      cells[field] = 0;
      if (!notes.some(({ code }) => code === "road.ninesAreStraight"))
        notes.push({ code: "road.ninesAreStraight", level: "warning", line: row.line });
    }
    if (!columns.has("length")) cells.length = differenceOf(cells.station, endStation ?? all[at + 1]?.station);
    cells.station ??= at > 0 ? all[at - 1]!.endStation : differenceOf(cells.length, endStation);
    if (!cells.kind && columns.has("endRadius") && cells.radius && cells.endRadius === undefined) cells.kind = "arc";
    if (cells.kind === "arc" && cells.endRadius === 0) cells.endRadius = undefined;
    const isCurved = Boolean(cells.radius) || Boolean(cells.endRadius);
    if (isSigned && isCurved) cells.turn = isNegative(cells.radius) || isNegative(cells.endRadius) ? "left" : "right";
    if (!isCurved && /^[0-]$/.test(row.texts.turn ?? "")) cells.turn = undefined;
    return { ...row, cells: filled(cells) };
  });
  for (const [at, row] of columns.has("endRadius") ? [] : rows.entries()) {
    if (row.cells.kind === "spiral") row.cells = withBothRadii(row.cells, rows[at - 1]?.cells, rows[at + 1]?.cells);
  }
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
