import { isMeasure } from "#core/formats/table/numbers.ts";
import { cellAt, type Row } from "#core/formats/table/rows.ts";
import { fieldHeaded, type ImportableTable } from "./headings.ts";

export interface Header {
  table: ImportableTable;
  /** The columns that hold each field, from the left. */
  columns: Map<string, number[]>;
  /** Each column's headings, from the top tier down. */
  texts: string[];
  /** The place of the first row below it. */
  bodyAt: number;
}

const MOST_TITLE_ROWS = 30;
const MOST_TIERS = 3;

/** Where a heading comes twice, what the second means. */
export const SECOND: Partial<Record<ImportableTable, Record<string, string>>> = {
  intersections: { spiral: "spiralOut", parameter: "parameterOut", tangent: "tangentOut" },
  elements: { radius: "endRadius", north: "endNorth", east: "endEast", x: "endX", y: "endY", station: "endStation" },
};

const hasPosition = (has: (field: string) => boolean) => (has("north") && has("east")) || (has("x") && has("y"));

const IS_ENOUGH: Record<ImportableTable, (has: (field: string) => boolean) => boolean> = {
  intersections: hasPosition,
  elements: (has) =>
    has("radius") && ["length", "station"].some(has) && ["kind", "azimuth", "turn", "endRadius"].some(has),
  equations: (has) => has("back") && has("ahead"),
  profile: (has) => has("station") && has("elevation"),
  parts: (has) => has("width"),
  superelevation: (has) => has("station") && (has("left") || has("right")),
  widening: (has) => has("station") && (has("left") || has("right")),
};

/** A heading that spans several columns is stored in the first of them. */
function tiersOf(rows: Row[]): string[][] {
  const width = Math.min(Math.max(...rows.map(({ cells }) => cells.length)), 200);
  const spanning: string[] = [];
  return Array.from({ length: width }, (_, column) => {
    const own = rows.map(({ cells }) => cellAt(cells, column));
    const top = own.findIndex(Boolean);
    if (top >= 0) spanning.splice(top, Infinity, ...own.slice(top));
    return top < 0 ? [] : spanning.filter(Boolean);
  });
}

function headerOf(table: ImportableTable, rows: Row[], bodyAt: number): Header | undefined {
  const tiers = tiersOf(rows);
  const columns = new Map<string, number[]>();
  for (const [column, texts] of tiers.entries()) {
    // "End" over "X" is not "X", while "Curve data" over "Radius" is just "Radius".
    const found = texts.map((_, from) => fieldHeaded(table, texts.slice(from).join(" "))).find(Boolean);
    const field = found && columns.has(found) ? (SECOND[table]?.[found] ?? found) : found;
    if (field) columns.set(field, [...(columns.get(field) ?? []), column]);
  }
  const texts = tiers.map((each) => each.join(" "));
  return IS_ENOUGH[table]((field) => columns.has(field)) ? { table, columns, texts, bodyAt } : undefined;
}

/** A further tier that only heads more columns, as degrees, minutes and seconds do, is still part of the header. */
const meritOf = ({ columns, texts }: Header) => columns.size + texts.filter(Boolean).length / 1000;

/** The reading of the first rows that explains the most columns, as one of these tables. Of equals, the first named. */
export function findHeader(rows: Row[], tables: ImportableTable[]): Header | undefined {
  const isWording = (row: Row | undefined) => row?.cells.every((cell) => !isMeasure(cell) && !/\d\+\d/.test(cell));
  let best: Header | undefined;
  for (let top = 0; top <= MOST_TITLE_ROWS; top++) {
    for (let end = top + 1; end <= top + MOST_TIERS && isWording(rows[end - 1]); end++) {
      for (const table of tables) {
        const header = headerOf(table, rows.slice(top, end), end);
        if (header && (!best || meritOf(header) > meritOf(best))) best = header;
      }
    }
    if (best && !isWording(rows[top])) break;
  }
  return best;
}
