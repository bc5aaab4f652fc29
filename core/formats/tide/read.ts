import { openTextTable } from "#core/formats/csv/text-table.ts";
import type { Source } from "#core/formats/io.ts";
import { roughNumber } from "#core/formats/table/numbers.ts";
import { cellAt, commonest, excerpt, filledWidth, type Row } from "#core/formats/table/rows.ts";
import { Refusal } from "#core/geodesy/refusal.ts";
import { DAY, readMoment } from "#core/survey/quality/times.ts";
import { DELIMITERS } from "#core/survey/read-settings.ts";
import type { TideTable } from "#core/survey/steps/draft.ts";
import { namesZone } from "#core/survey/steps/tide-clock.ts";
import { dayOrderOf, readDate } from "#core/survey/table/dates.ts";
import { dateColumns, levelColumn } from "./columns.ts";
import { levelsIn, unitOfLevels } from "./levels.ts";

export const MOST_MEGABYTES = 5;
const CLOCK = /\d:\d\d/;
const AFTER_CLOCK = /\d:\d\d(?::[\d.]+)?(?: ?[a-z]+)?(?:[+-][\d:]+)?"? *([\t;|, ])/i;
const UTC_HEADING = /(?:UTC|GMT)(?!\s*[+-]?\s*\d)/;
const HALF_OF_DAY = /^[ap]\.?m\.?$/i;

async function rowsOf(source: Source): Promise<Row[]> {
  const start = await source.read(0, 2);
  if (start[0] === 0x50 && start[1] === 0x4b) {
    const sheets = await (await import("#core/formats/xlsx/workbook.ts")).readSheets(source);
    return sheets.find(({ rows, hidden }) => !hidden && rows.length > 1)?.rows ?? [];
  }
  // Delimiters are detected by the numbers between them, and "17 May 2024" has more of those than the rest of a row.
  const { sample } = await openTextTable({ sources: [source], settings: { delimiter: "|" } });
  const found = commonest(sample.flatMap(({ cells }) => AFTER_CLOCK.exec(cells.join("|"))?.[1] ?? []));
  const settings = { delimiter: DELIMITERS.find((each) => each === found) };
  const rows: Row[] = [];
  for await (const run of (await openTextTable({ sources: [source], settings })).runs()) rows.push(...run.rows);
  return rows;
}

/** Each row's date and time as one text. A gauge book gives a date only on the first row of its day. */
function timeTexts(rows: Row[], dates: number[], clock: number): string[] {
  let date = "";
  return rows.map(({ cells }) => {
    const own = dates.map((column) => cellAt(cells, column)).join(" ");
    date = own.trim() || date;
    const half = cells.find((cell) => HALF_OF_DAY.test(cell))?.replaceAll(".", "") ?? "";
    return CLOCK.test(cellAt(cells, clock)) ? `${date} ${cells[clock]} ${half}`.trim() : "";
  });
}

/** NaN where there is none. Times without a date of their own may run past midnight. */
function timesOf(texts: string[], rows: Row[], dates: number[]): number[] {
  const order = dayOrderOf(texts);
  let last = -Infinity;
  return texts.map((text, at) => {
    const time = readMoment(text, order)?.milliseconds;
    if (time !== undefined) {
      const isBorrowed = dates.length > 0 && dates.every((column) => !cellAt(rows[at]!.cells, column));
      const mayRunOn = isBorrowed || (time < DAY && last < 2 * DAY);
      return (last = mayRunOn && last - time > DAY / 2 ? time + DAY * Math.round((last - time) / DAY) : time);
    }
    const date = readDate(text, order);
    const problem = "problem" in date && date.problem;
    if (problem === "dateUnclear") throw new Refusal("tideDateUnclear", { value: text });
    if (problem === "shortYear") throw new Refusal("tideDateUnreadable", { value: text, at: rows[at]!.line });
    return NaN;
  });
}

/** Reads rows of a time and a water level. The date may have columns of its own, or be left out. */
export async function readTideTable(source: Source, mostReadings: number): Promise<TideTable> {
  if (source.size === 0) throw new Refusal("emptyFile");
  if (source.size > MOST_MEGABYTES * 2 ** 20) throw new Refusal("textFileTooLarge", { megabytes: MOST_MEGABYTES });
  const all = (await rowsOf(source)).filter(({ cells }) => filledWidth(cells) > 0);
  const clock = commonest(all.map(({ cells }) => cells.findIndex((cell) => CLOCK.test(cell))).filter((at) => at >= 0));
  if (clock === undefined) throw new Refusal("tideNoReadings");
  const isTimed = ({ cells }: Row) =>
    CLOCK.test(cellAt(cells, clock)) && cells.some((cell) => Number.isFinite(roughNumber(cell)));
  const timed = all.filter(isTimed);
  if (timed.length < 2) throw new Refusal("tideNoReadings");
  if (timed.length > mostReadings) throw new Refusal("tideTooLong", { limit: mostReadings });

  // A reading whose level is missing may come before the first whole one.
  let first = all.indexOf(timed[0]!);
  while (/^\d.*:\d\d/.test(all[first - 1]?.cells[clock] ?? "")) first--;
  const [header, rows] = [all[first - 1]?.cells ?? [], all.slice(first)];
  const dates = dateColumns(rows[0]!, clock, header);
  const column = levelColumn(timed, [...dates, clock], header);
  const texts = timeTexts(rows, dates, clock);
  const titles = all.slice(0, Math.max(0, first - 1)).map(({ cells }) => cells.join(" "));
  const metresPerUnit = unitOfLevels(rows, column, [header[column] ?? header.at(-1) ?? "", ...titles.toReversed()]);
  const written = levelsIn(
    rows.map(({ cells }) => cellAt(cells, column)),
    metresPerUnit,
  );

  const [levels, skipped] = [new Map<number, number>(), [] as Row[]];
  for (const [at, time] of timesOf(texts, rows, dates).entries()) {
    const row = rows[at]!;
    const level = written[at]!;
    if (Number.isNaN(time + level)) skipped.push(row);
    else if ((levels.get(time) ?? level) === level) levels.set(time, level);
    else throw new Refusal("tideTimeTwice", { value: texts[at]!, at: row.line });
  }
  if (levels.size < 2) throw new Refusal("tideNoReadings");
  const params = { number: skipped.length, example: excerpt(skipped[0]?.cells.join(" ") ?? "") };
  return {
    readings: [...levels].sort((a, b) => a[0] - b[0]),
    zoned: namesZone(timed.at(-1)!.cells[clock]!) || UTC_HEADING.test(cellAt(header, clock)),
    metresPerUnit,
    notes: skipped.length > 0 ? [{ code: "tideRowsSkipped", level: "warning", line: skipped[0]!.line, params }] : [],
  };
}
