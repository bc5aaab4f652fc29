import { openTextTable } from "#core/formats/csv/text-table.ts";
import type { Source } from "#core/formats/io.ts";
import { NO_VALUE, roughNumber } from "#core/formats/table/numbers.ts";
import { commonest, excerpt, filledWidth, type Row } from "#core/formats/table/rows.ts";
import { Refusal } from "#core/geodesy/refusal.ts";
import { readMoment } from "#core/survey/quality/times.ts";
import type { TideTable } from "#core/survey/steps/draft.ts";
import { dayOrderOf, readDate } from "#core/survey/table/dates.ts";

const MOST_MEGABYTES = 5;
const CLOCK = /\d:\d\d/;
const ZONE = /\d:\d\d(?:\.\d+)? ?(?:Z|UTC|GMT|[+-]\d\d:?\d\d)/i;
const LEVEL = /level|tide|height|verified|observed|潮位|水位|潮高|уровень|высота/i;
const UNITS: [RegExp, number][] = [
  [/(?<!\p{L})(?:cm|см)(?!\p{L})|厘米/iu, 0.01],
  [/(?<!\p{L})(?:mm|мм)(?![\p{L}:/.-])(?<![:/.-]mm)|毫米/iu, 0.001],
  [/(?<!\p{L})(?:ft|feet)(?!\p{L})/iu, 0.3048],
  [/(?<!\p{L})(?:m|м|metres|meters)(?!\p{L})|米/iu, 1],
];

async function rowsOf(source: Source): Promise<Row[]> {
  const start = await source.read(0, 2);
  if (start[0] === 0x50 && start[1] === 0x4b) {
    const sheets = await (await import("#core/formats/xlsx/workbook.ts")).readSheets(source);
    return sheets.find(({ rows, hidden }) => !hidden && rows.length > 1)?.rows ?? [];
  }
  const rows: Row[] = [];
  for await (const run of (await openTextTable({ sources: [source], settings: {} })).runs()) rows.push(...run.rows);
  return rows;
}

/** The column of levels: the only one of numbers after the time, or the one that its heading names. */
function levelColumn(timed: Row[], after: number, header: string[]): number {
  const width = Math.max(...new Set(timed.map(({ cells }) => filledWidth(cells))));
  const numeric = Array.from({ length: width }, (_, column) => column).filter(
    (column) =>
      column > after &&
      timed.filter(({ cells }) => Number.isFinite(roughNumber(cells[column]))).length > timed.length / 2,
  );
  const isWhole = (column: number) => timed.every(({ cells }) => !/\d[.,]/.test(cells[column] ?? ""));
  const last = width - 1;
  if (last - 1 > after && !header[last] && numeric.includes(last - 1) && isWhole(last - 1) && isWhole(last))
    throw new Refusal("tideDecimalComma");
  const named = numeric.length > 1 ? numeric.filter((column) => LEVEL.test(header[column] ?? "")) : numeric;
  if (named.length !== 1) throw new Refusal(numeric.length > 1 ? "tideLevelUnclear" : "tideNoReadings");
  return named[0]!;
}

/** Reads rows of a time and a water level. The date may have a column of its own, before the time. */
export async function readTideTable(source: Source, mostReadings: number): Promise<TideTable> {
  if (source.size === 0) throw new Refusal("emptyFile");
  if (source.size > MOST_MEGABYTES * 2 ** 20) throw new Refusal("textFileTooLarge", { megabytes: MOST_MEGABYTES });
  const rows = (await rowsOf(source)).filter(({ cells }) => filledWidth(cells) > 0);
  const clock = commonest(rows.map(({ cells }) => cells.findIndex((cell) => CLOCK.test(cell))).filter((at) => at >= 0));
  if (clock === undefined) throw new Refusal("tideNoReadings");
  const isTimed = ({ cells }: Row) => CLOCK.test(cells[clock] ?? "") && filledWidth(cells) > clock + 1;
  const timed = rows.filter(isTimed);
  if (timed.length > mostReadings) throw new Refusal("tideTooLong", { limit: mostReadings });

  const hasDateBefore = timed.some(({ cells }) => /\d\D+\d+\D+\d|^\d{8}$/.test(cells[clock - 1] ?? ""));
  const whenOf = ({ cells }: Row) => (hasDateBefore ? `${cells[clock - 1]} ${cells[clock]}` : cells[clock]!);
  const order = dayOrderOf(timed.map(whenOf));
  const first = rows.findIndex((row) => isTimed(row) && /^\d/.test(row.cells[clock]!));
  const header = rows[first - 1]?.cells ?? [];
  const column = levelColumn(timed, clock, header);

  const [levels, skipped] = [new Map<number, number>(), [] as Row[]];
  for (const row of rows.slice(Math.max(first, 0))) {
    const { line, cells } = row;
    const [when, cell] = [isTimed(row) ? whenOf(row) : "", cells[column] ?? ""];
    const [time, level] = [readMoment(when, order)?.milliseconds, NO_VALUE.test(cell) ? NaN : roughNumber(cell)];
    const date = time === undefined && when !== "" && readDate(when, order);
    if (date && "problem" in date && date.problem === "dateUnclear")
      throw new Refusal("tideDateUnclear", { value: when });
    if (time === undefined || Number.isNaN(level)) skipped.push(row);
    else if ((levels.get(time) ?? level) !== level) throw new Refusal("tideTimeTwice", { value: when, at: line });
    else levels.set(time, level);
  }
  if (levels.size < 2) throw new Refusal("tideNoReadings");
  const params = { number: skipped.length, example: excerpt(skipped[0]?.cells.join(" ") ?? "") };
  return {
    readings: [...levels].sort((a, b) => a[0] - b[0]),
    zoned: ZONE.test(timed.at(-1)!.cells[clock]!) || /(?:UTC|GMT)(?!\s*[+-]?\s*\d)/.test(header[clock] ?? ""),
    metresPerUnit: UNITS.find(([unit]) => unit.test(header[column] ?? header.at(-1) ?? ""))?.[1],
    notes: skipped.length > 0 ? [{ code: "tideRowsSkipped", level: "warning", line: skipped[0]!.line, params }] : [],
  };
}
