import { detectMarks, NO_VALUE, NumberReader } from "#core/formats/table/numbers.ts";
import { cellAt, excerpt, filledWidth, isComment, type Row } from "#core/formats/table/rows.ts";
import { Refusal } from "#core/geodesy/refusal.ts";
import type { Note } from "#core/survey/note.ts";
import type { ReadSettings } from "#core/survey/read-settings.ts";
import { readCell, type Spelling } from "#core/survey/road/cells.ts";
import { type AnyRow, type ColumnKind, COLUMNS, filled, type Lettering, ROAD_LIMITS } from "#core/survey/road/road.ts";
import { spanOf } from "./columns.ts";
import type { Header } from "./header.ts";
import type { HeadedRows } from "./open.ts";

export interface ReadRow {
  line: number;
  cells: AnyRow;
  /** The cells as the file has them. */
  texts: Record<string, string>;
  /** The tangent lengths that it states. */
  tangents?: number[];
}

const TOTALS = /^(?:(?:sub)?totals?|sum|[合总小]计|итого|всего|Σ)(?!\p{L})/iu;
const SIGNATURE =
  /^(?:编 ?制|复 ?核|审 ?核|制 ?表|计 ?算|составил|проверил|разработал|(?:prepared|checked|computed) by)/iu;
const CLOTHOID = /^(?:clothoid|euler|cornu|回旋曲?线|клотоида|радиоида|)$/iu;
/** Both of a curve's values in one cell. A lone digit before a blank is a number's thousands. */
const PAIR = /^(?!\d \d{3})([\d.,]+)\s*[\s/]\s*([\d.,]+)$/;
const FOOT_MARK = /(?<=\d) ?(?:['′]|ft)$/;
const DEGREES_IN: [RegExp, number][] = [
  [/弧度|\brad|(?<!\p{L})рад/iu, 180 / Math.PI],
  [/\b(?:gon|grad)|(?<!\p{L})гон/iu, 0.9],
];
const PICKET_HEADING = /(?:^|\s)(?:пк|пикет)$/iu;

const kindOf = ({ table }: Header, field: string): ColumnKind =>
  (COLUMNS[table] as Record<string, ColumnKind>)[field] ?? (field === "endStation" ? "station" : "length");

/** In the one spelling that leaves no doubt, where the heading or further columns say what is meant. */
function azimuthText(heading: string, parts: string[]): string {
  const [degrees = "", minutes, seconds] = parts;
  if (minutes !== undefined) return `${degrees}°${minutes || 0}′${seconds ? `${seconds}″` : ""}`;
  const factor = DEGREES_IN.find(([unit]) => unit.test(heading))?.[1];
  return factor && /^\d+(?:[.,]\d+)?$/.test(degrees)
    ? `${(Number(degrees.replace(",", ".")) * factor).toFixed(10)}°`
    : degrees;
}

function textOf(header: Header, cells: string[], field: string, columns: number[]): string {
  // A profile may have one column of radii for crests and one for sags.
  const column = (field === "radius" ? columns.find((each) => cellAt(cells, each)) : undefined) ?? columns[0]!;
  const [heading, parts] = [header.texts[column]!, spanOf(header, field, column).map((each) => cellAt(cells, each))];
  const [text = "", plus] = parts;
  if (NO_VALUE.test(text) && field !== "turn") return "";
  if (field === "azimuth") return azimuthText(heading, parts);
  if (plus !== undefined && /^\d+$/.test(text)) return `ПК${text}+${plus || 0}`;
  return heading.includes("‰") && !/[%‰]/.test(text) ? `${text}‰` : text;
}

function textsOf(header: Header, { cells, line }: Row): Record<string, string> {
  const all = [...header.columns].map(([field, columns]) => [field, textOf(header, cells, field, columns)]);
  const { spiralType = "", ...texts } = Object.fromEntries(all) as Record<string, string>;
  if (!CLOTHOID.test(spiralType)) throw new Refusal("landxml.spiralType", { type: excerpt(spiralType) }, line);
  for (const field of ["spiral", "parameter", "tangent"]) {
    const [, entry, exit] = PAIR.exec(texts[field] ?? "") ?? [];
    if (entry && !texts[`${field}Out`]) Object.assign(texts, { [field]: entry, [`${field}Out`]: exit });
  }
  return texts;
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
    if (isComment(cells) || cells.every((cell) => !cell || headings.has(cell))) return false;
    const isRemark =
      [TOTALS, SIGNATURE].some((start) => start.test(cells.find(Boolean)!)) ||
      (cells.filter(Boolean).length === 1 && !/^[\d.,]+$/.test(cells.join("")) && !hasDigits(row));
    if (isRemark)
      notes.push({ code: "road.rowSkipped", level: "info", line, params: { text: excerpt(cells.join(" ").trim()) } });
    else if (filledWidth(cells) > header.texts.length) throw new Refusal("road.rowTooWide", {}, line);
    return !isRemark;
  });
  if (body.length > ROAD_LIMITS.rows) throw new Refusal("road.tooManyRows", { limit: ROAD_LIMITS.rows });

  const written = body.map((row) => ({ line: row.line, texts: textsOf(header, row) }));
  let isInFeet = false;
  for (const { texts } of written) {
    for (const [field, text] of Object.entries(texts)) {
      if (!["length", "radius"].includes(kindOf(header, field) as string) || !FOOT_MARK.test(text)) continue;
      [texts[field], isInFeet] = [text.replace(FOOT_MARK, ""), true];
    }
  }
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
    const cells = Object.entries(texts).map(([field, text]) => {
      const cell = readCell(kindOf(header, field), text, spelling);
      const heading = header.texts[header.columns.get(field)?.[0] ?? -1] ?? "";
      // Under "ПК", a bare 12 may be twelve pickets or twelve metres.
      return [field, cell !== 0 && /^[\d.,]+$/.test(text) && PICKET_HEADING.test(heading) ? text : cell];
    });
    return { line, texts, cells: filled(Object.fromEntries(cells)) };
  });
  return { rows: read.filter(({ cells }) => Object.keys(cells).length > 0), notes, body, isInFeet };
}
