import { userText } from "#core/formats/table/cell-text.ts";
import { filledWidth, type Row } from "#core/formats/table/rows.ts";
import type { Delimiter } from "#core/survey/read-settings.ts";
import { RowSplitter } from "./split-rows.ts";

/** A tab comes first, so that the commas of a lone column of unquoted geometries divide nothing. */
const DELIMITERS: Delimiter[] = ["\t", ";", "|", ","];
/** As GDAL, QGIS, PostGIS, GeoPandas and ArcGIS head the column. */
const GEOMETRY_HEADING =
  /^(?:e?wkt|(?:the_|wkt_|wkb_)?geom(?:etry)?(?:_wkt)?|shape|st_ase?(?:text|wkt)|геометрия|几何)$/i;
const GEOMETRY = /^"?(?:SRID=\d+;\s*)?[a-z]*(?:POINT|STRING|POLYGON|COLLECTION|CURVE|SURFACE)\s*Z?M?\s*(?:\(|EMPTY)/i;
const MOST_TITLE_ROWS = 50;
const CHUNK_LENGTH = 200_000;
/** One boundary may fill megabytes, and a description many lines. */
const ROOMY = { lineLength: Infinity, linesInCell: 1000, endsAtMeasures: false };

export interface WktHeader {
  delimiter: Delimiter;
  line: number;
  headings: string[];
  geometryAt: number;
  titles: Row[];
}

/** The rows that hold something. */
export function* rowsOf(text: string, delimiter: Delimiter): Generator<Row> {
  const splitter = new RowSplitter({ delimiter, quote: '"' }, ROOMY);
  const lineEnd = /[\r\n]|$/g;
  for (let start = 0; start < text.length;) {
    lineEnd.lastIndex = Math.min(start + CHUNK_LENGTH, text.length);
    const end = lineEnd.exec(text)!.index + 1;
    for (const row of splitter.split(text.slice(start, end), end >= text.length))
      if (filledWidth(row.cells) > 0) yield row;
    start = end;
  }
}

function headersUnder(start: string, delimiter: Delimiter) {
  const rows = [...rowsOf(start, delimiter)];
  return rows.slice(0, MOST_TITLE_ROWS + 1).flatMap(({ line, cells }, at) =>
    cells.flatMap((cell, geometryAt) => {
      if (!GEOMETRY_HEADING.test(cell)) return [];
      const isFilled = rows.some((row) => row.line > line && GEOMETRY.test(row.cells[geometryAt] ?? ""));
      const isWkt = cell.toUpperCase() === "WKT";
      // Other headings may stand over anything, such as the word "point".
      if (!isFilled && !isWkt) return [];
      const titles = rows.slice(0, at).filter((row) => !row.cells[0]!.startsWith("sep="));
      return { delimiter, line, headings: cells.map(userText), geometryAt, titles, rank: 2 * +isFilled + +isWkt };
    }),
  );
}

/** The row that heads a column of geometries, below any titles. */
export function headerOf(text: string): WktHeader | undefined {
  const start = text.slice(0, CHUNK_LENGTH);
  return DELIMITERS.flatMap((delimiter) => headersUnder(start, delimiter)).toSorted(
    (a, b) => b.rank - a.rank || b.headings.length - a.headings.length,
  )[0];
}
