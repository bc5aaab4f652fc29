import { isKnownHeading, namedPairs, readHeading } from "./headings.ts";
import { hasFraction, isMeasure, NO_VALUE } from "./numbers.ts";
import { commonest, filledWidth, isComment, type Row, type Table } from "./rows.ts";

/** Where the table lies among the titles and comments around it. */
export interface Frame {
  titles: Row[];
  header: Row | null;
  /** The sampled rows that follow the header, without empty ones and comments. */
  body: Row[];
  /** The last line that is not part of the body. */
  startsAfter: number;
  /** How many cells a full row has. */
  width: number;
}

const MOST_TITLE_ROWS = 100;

export function holdsMeasures({ cells }: Row): boolean {
  return cells.filter((cell) => isMeasure(cell)).length >= 2;
}

export function findFrame(table: Table, hasHeader: boolean | undefined): Frame {
  const rows = table.sample.filter(({ cells }) => filledWidth(cells) > 0);
  const blankSeparated = table.settings.delimiter === " ";
  const measured = rows.filter((row) => !isComment(row.cells) && holdsMeasures(row));
  const width = commonest(measured.map(({ cells }) => cells.length)) ?? 0;
  const asHeader = (row: Row) => ({ ...row, cells: headerCells(row.cells, blankSeparated, width) });

  let headerAt = hasHeader === false ? -1 : namedHeaderAt(rows.slice(0, MOST_TITLE_ROWS + 1), asHeader);
  let bodyAt = headerAt + 1;
  if (headerAt < 0) {
    bodyAt = firstDataAt(rows, measured);
    const above = rows[bodyAt - 1];
    if (hasHeader ?? (above && isUnknownHeader(above, width))) headerAt = Math.max(bodyAt - 1, 0);
    bodyAt = Math.max(bodyAt, headerAt + 1);
  }

  const headerRow = rows[headerAt];
  const header = headerRow ? withMergedCells(asHeader(headerRow), rows[headerAt - 1]) : null;
  if (header && isColumnNumbering(rows[bodyAt])) bodyAt++;
  const body = rows.slice(bodyAt).filter(({ cells }) => !isComment(cells));
  return {
    titles: rows.slice(0, bodyAt).filter((row) => row !== headerRow),
    header,
    body,
    startsAfter: rows[bodyAt - 1]?.line ?? 0,
    width: fullWidth(header, body.filter(holdsMeasures), blankSeparated),
  };
}

/** The first row that names coordinates and has them below it. A title block may say "X, Y" too. */
function namedHeaderAt(rows: Row[], asHeader: (row: Row) => Row): number {
  const pairs = rows.map((row) => (holdsMeasures(row) ? [] : namedPairs(asHeader(row).cells.map(readHeading))));
  const named = [...rows.keys()].filter((at) => pairs[at]!.length > 0);
  const heads = (at: number, nth: number) =>
    rows
      .slice(at + 1, named[nth + 1])
      .some(({ cells }) => pairs[at]!.some(({ columns }) => columns.every((column) => isMeasure(cells[column]))));
  const at = named.find(heads) ?? named[0] ?? -1;
  // Points that come before it are data, and then it is only a header repeated by joining two files.
  const width = rows[at]?.cells.length;
  const pointsAbove = rows.slice(0, Math.max(at, 0)).filter((row) => row.cells.length === width && holdsMeasures(row));
  return pointsAbove.filter(({ cells }) => !isComment(cells)).length > 1 ? -1 : at;
}

/** A first row that is spoilt or has no position is still data when it is shaped like the others, and is reported. */
function firstDataAt(rows: Row[], measured: Row[]): number {
  const width = commonest(measured.map(({ cells }) => filledWidth(cells))) ?? Infinity;
  const firstMeasure = ({ cells }: Row) => cells.findIndex((cell) => isMeasure(cell));
  const start = commonest(measured.map(firstMeasure)) ?? 0;
  // Where names and codes are mostly numbers, a first row with words for them still has its position in place.
  const typical = measured[measured.length >> 1]?.cells ?? [];
  const isShapedAlike = (cells: string[]) =>
    filledWidth(cells) >= width - 1 &&
    cells.filter((cell, at) => isMeasure(cell) && isMeasure(typical[at])).length >= 2;
  const isData = (row: Row) => {
    const { cells } = row;
    if (isComment(cells)) return false;
    if (holdsMeasures(row)) return firstMeasure(row) <= start + 1 || isShapedAlike(cells);
    if (filledWidth(cells) !== width) return width > 3 && filledWidth(cells) === width - 1 && cells.some(hasFraction);
    const lacksPosition = cells[0] !== "" && cells.slice(start, start + 2).every((cell) => NO_VALUE.test(cell));
    return firstMeasure(row) >= 0 || lacksPosition;
  };
  return Math.max(rows.findIndex(isData), 0);
}

function isUnknownHeader({ cells }: Row, width: number): boolean {
  const filled = cells.filter((cell) => cell !== "");
  const isWording =
    filled.every((cell) => !isMeasure(cell)) && !isComment(cells) && !/^(?:\+proj|WGS84$)/.test(cells[0]!);
  return isWording && filled.length >= Math.max(2, width - 1) && filled.length <= width;
}

/** Drops a comment sign, and where blanks divide the cells, rejoins "Point name" and "Northing (m)". */
function headerCells(cells: string[], blankSeparated: boolean, width: number): string[] {
  const [first = "", ...rest] = cells;
  const unsigned = first.replace(/^(?:[#%]+|\/\/)\s*/, "");
  const signStandsAlone = unsigned === "" && blankSeparated && cells.length > width;
  const words = signStandsAlone ? rest : [unsigned || first, ...rest];
  if (!blankSeparated) return words;

  const joined: string[] = [];
  for (const [at, word] of words.entries()) {
    const last = joined.at(-1);
    const surplus = joined.length + words.length - at > width;
    const inBrackets = /^[([]/.test(word) || /[([][^)\]]*$/.test(last ?? "");
    const isPhrase = surplus && word.length > 1 && isKnownHeading(`${last} ${word}`);
    if (last !== undefined && (inBrackets || isPhrase)) joined[joined.length - 1] += ` ${word}`;
    else joined.push(word);
  }
  return joined;
}

/** In a two-tier header, a heading that spans both tiers is stored in the upper one. */
function withMergedCells(header: Row, above: Row | undefined): Row {
  if (!above || above.line !== header.line - 1 || above.cells.filter((cell) => cell !== "").length < 2) return header;
  return { ...header, cells: header.cells.map((cell, column) => cell || (above.cells[column] ?? "")) };
}

/** Russian schedules number their columns 1, 2, 3… under the header. */
export function isColumnNumbering(row: Row | undefined): boolean {
  const cells = row?.cells.slice(0, filledWidth(row.cells)) ?? [];
  return cells.length >= 3 && cells.every((cell, column) => cell === String(column + 1));
}

function fullWidth(header: Row | null, body: Row[], blankSeparated: boolean): number {
  const usual = commonest(body.map(({ cells }) => cells.length)) ?? 0;
  const used = Math.min(usual, Math.max(0, ...body.map(({ cells }) => filledWidth(cells))));
  const named = filledWidth(header?.cells ?? []);

  // Between blanks, the words of a description are one cell however many they are.
  const widths = new Set(body.map(({ cells }) => cells.length));
  if (blankSeparated && widths.size > 1) {
    // A row that lacks its height has its description there, so a few words do not make a column of words.
    const holdsWords = (column: number) =>
      body.filter(({ cells }) => hasFraction(cells[column] ?? "")).length < body.length / 2 &&
      body.some(({ cells }) => cells[column] && !isMeasure(cells[column]));
    let numbersEnd = usual;
    while (numbersEnd > 0 && holdsWords(numbersEnd - 1)) numbersEnd--;
    if (numbersEnd >= 2) return Math.max(named, Math.min(numbersEnd + 1, Math.max(...widths)));
  }
  // Many programs leave out the last comma of a point that has no description.
  const describesSome = !header && body.some(({ cells }) => cells[used] && !isMeasure(cells[used]));
  const describesMost = body.filter(({ cells }) => cells[used - 1] && !isMeasure(cells[used - 1])).length > 0;
  return Math.max(named, describesSome && !describesMost ? used + 1 : used);
}
