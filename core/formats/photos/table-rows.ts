import { detectDialect } from "#core/formats/csv/dialect.ts";
import { RowSplitter } from "#core/formats/csv/split-rows.ts";
import { definitionOnFirstLine } from "#core/formats/odm/system.ts";
import type { Row } from "#core/formats/table/rows.ts";
import { isPhotoName } from "./names.ts";
import { type PoseColumns, poseColumnsOf } from "./table-columns.ts";

export interface PoseTable extends PoseColumns {
  rows: Row[];
  /** The system that a line above the rows names. */
  definition?: string;
}

const LINES_BEFORE_HEADER = 10;
/** OpenDroneMap's geo.txt has the system for its first line, and no headings. */
const GEO_TXT = { name: 0, east: 1, north: 2, height: 3, yaw: 4, pitch: 5, roll: 6, sigmaPlan: 7, sigmaHeight: 8 };

/** Undefined for a text that is no table of positions. */
export function poseTableOf(text: string): PoseTable | undefined {
  const start = text.slice(0, 50_000);
  const lines = start.split(/\r\n?|\n/, LINES_BEFORE_HEADER).map((line) => line.replace(/^[#\s"]+|[\s,;"]+$/g, ""));
  const definition = lines.map(definitionOnFirstLine).find(Boolean);
  const all = new RowSplitter(detectDialect(start, undefined)).split(text, true);
  for (const [nth, { cells }] of all.slice(0, LINES_BEFORE_HEADER).entries()) {
    const columns = poseColumnsOf(cells[0] === "#" ? cells.slice(1) : cells);
    if (columns) return { ...columns, rows: all.slice(nth + 1), definition };
  }
  const first = all.findIndex(({ cells }) => isPhotoName(cells[0] ?? ""));
  if (!definition || first < 0 || first > LINES_BEFORE_HEADER) return undefined;
  return { at: GEO_TXT, mount: "nadir", degreesPerUnit: 1, isEllipsoidal: false, rows: all.slice(first), definition };
}

/** What the start of a table lists: photos with `angles`, their `positions` alone, or something else. */
export function posesIn(start: string): "angles" | "positions" | undefined {
  const { at, rows } = poseTableOf(start) ?? {};
  if (!at) return undefined;
  if (at.omega !== undefined && at.kappa !== undefined) return "angles";
  // A tilted pole has a yaw and a pitch too, and its point may have a photo beside its name.
  const namesPhotos = at.photo === 0 || (at.name === 0 && isPhotoName(rows?.[0]?.cells[0] ?? ""));
  if (!namesPhotos) return undefined;
  return at.yaw !== undefined && at.pitch !== undefined ? "angles" : "positions";
}
