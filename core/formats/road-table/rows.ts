import { isColumnNumbering } from "#core/formats/table/frame.ts";
import { detectMarks, NO_VALUE, NumberReader } from "#core/formats/table/numbers.ts";
import { cellAt, excerpt, filledWidth, isComment, type Row } from "#core/formats/table/rows.ts";
import { Refusal } from "#core/geodesy/refusal.ts";
import type { Note } from "#core/survey/note.ts";
import type { ReadSettings } from "#core/survey/read-settings.ts";
import { readCell, type Spelling } from "#core/survey/road/cells.ts";
import { type AnyRow, type ColumnKind, COLUMNS, filled, type Lettering, ROAD_LIMITS } from "#core/survey/road/road.ts";
import type { Header } from "./header.ts";
import type { HeadedRows } from "./open.ts";

export interface ReadRow {
  line: number;
  cells: AnyRow;
  /** The cells as the file has them. */
  texts: Record<string, string>;
}

const TOTALS = /^(?:(?:sub)?totals?|sum|[合总小]计|итого|всего|Σ)(?!\p{L})/iu;
const PICKET_HEADING = /(?:^|\s)(?:пк|пикет)$/iu;

const kindOf = ({ table }: Header, field: string): ColumnKind =>
  (COLUMNS[table] as Record<string, ColumnKind>)[field] ?? (field === "endStation" ? "station" : "length");

function textOf({ texts }: Header, cells: string[], field: string, columns: number[]): string {
  // A profile may have one column of radii for crests and one for sags.
  const column = (field === "radius" ? columns.find((each) => cellAt(cells, each)) : undefined) ?? columns[0]!;
  const text = cellAt(cells, column);
  if (NO_VALUE.test(text) && field !== "turn") return "";
  if (/(?:^|\s)(?:\+|плюс)$/iu.test(texts[column + 1] ?? "") && /^\d+$/.test(text))
    return `ПК${text}+${cellAt(cells, column + 1) || 0}`;
  return texts[column]!.includes("‰") && !/[%‰]/.test(text) ? `${text}‰` : text;
}

/** Each row's cells under their fields. A cell that cannot be read is kept as it stands, for the audit to mark. */
export function readRows({ header, rows }: HeadedRows, settings: ReadSettings, lettering?: Lettering) {
  const fields = [...header.columns];
  const notes: Note[] = [];
  const hasDigits = ({ cells }: Row) =>
    fields.some(([field, columns]) => field !== "name" && columns.some((column) => /\d/.test(cellAt(cells, column))));
  const headings = new Set(header.texts.flatMap((text) => [text, ...text.split(" ")]));
  const body = rows.filter((row) => {
    const { cells, line } = row;
    if (
      isComment(cells) ||
      (row === rows[0] && isColumnNumbering(row)) ||
      cells.every((cell) => !cell || headings.has(cell))
    )
      return false;
    const isRemark =
      TOTALS.test(cells.find(Boolean)!) ||
      (cells.filter(Boolean).length === 1 && !/^[\d.,]+$/.test(cells.join("")) && !hasDigits(row));
    if (isRemark)
      notes.push({ code: "road.rowSkipped", level: "info", line, params: { text: excerpt(cells.join(" ").trim()) } });
    else if (filledWidth(cells) > header.texts.length) throw new Refusal("road.rowTooWide", {}, line);
    return !isRemark;
  });
  if (body.length > ROAD_LIMITS.rows) throw new Refusal("road.tooManyRows", { limit: ROAD_LIMITS.rows });

  const written = body.map(({ line, cells }) => ({
    line,
    texts: Object.fromEntries(fields.map(([field, columns]) => [field, textOf(header, cells, field, columns)])),
  }));
  const samples = written.flatMap(({ texts }) =>
    Object.values(texts).map((text) => text.replace(/^.*\+\d+(?=[.,])/, "0")),
  );
  const { meanings, doubtful } = detectMarks(samples, settings.decimalMark);
  const numbers = new NumberReader(doubtful ? { ...meanings, ",": "unclear" } : meanings);
  const spelling: Spelling = {
    number: (text) => numbers.read(text.trim()),
    habits: { notation: settings.angles ?? "degrees", decimalComma: true },
    lettering,
  };
  const read = written.map(({ line, texts }): ReadRow => {
    const cells = fields.map(([field, [column]]) => {
      const cell = readCell(kindOf(header, field), texts[field]!, spelling);
      // Under "ПК", a bare 12 may be twelve pickets or twelve metres.
      const isUnclear = cell !== 0 && /^[\d.,]+$/.test(texts[field]!) && PICKET_HEADING.test(header.texts[column!]!);
      return [field, isUnclear ? texts[field] : cell];
    });
    return { line, texts, cells: filled(Object.fromEntries(cells)) };
  });
  return { rows: read.filter(({ cells }) => Object.keys(cells).length > 0), notes };
}
