import { roughNumber } from "#core/formats/table/numbers.ts";
import { cellAt, type Row } from "#core/formats/table/rows.ts";
import { Refusal } from "#core/geodesy/refusal.ts";

const UNITS: [RegExp, number][] = [
  [/(?<!\p{L})(?:cm|см)(?!\p{L})|厘米/iu, 0.01],
  [/(?<!\p{L})(?:mm|мм)(?![\p{L}:/.-])(?<![:/.-]mm)|毫米/iu, 0.001],
  [/(?<!\p{L})(?:ft|feet)(?!\p{L})/iu, 0.3048],
  [/(?<!\p{L})(?:m|м|metres|meters)(?!\p{L})|米/iu, 1],
];
const unitIn = (text: string) => UNITS.find(([unit]) => unit.test(text))?.[1];

/** In metres: of the unit that the cells name, or else the first of `captions` to name one. */
export function unitOfLevels(rows: Row[], column: number, captions: string[]): number | undefined {
  const marked = rows.flatMap(({ cells, line }) => {
    const cell = cellAt(cells, column);
    return /^[-+\d]/.test(cell) && unitIn(cell) ? { unit: unitIn(cell), line } : [];
  });
  const other = marked.find(({ unit }) => unit !== marked[0]!.unit);
  if (other) throw new Refusal("unitsMixed", {}, other.line);
  return marked[0]?.unit ?? captions.map(unitIn).find(Boolean);
}

const GROUPED = /^-?\d\d?,\d{3}$/;
/** What gauges write for a missing reading: -99, 999.0, 9.999. */
const NINES = /^-?(?:9{2,}(?:[.,]0+)?|9+[.,]9{2,})$/;

/** NaN where a reading is missing. */
export function levelsIn(cells: string[], metresPerUnit = 1): number[] {
  // Nobody reads a gauge to a thousandth of a centimetre.
  const isGrouped = metresPerUnit <= 0.01 && cells.every((cell) => GROUPED.test(cell) || !/\d[.,]\d/.test(cell));
  const levels = cells.map((cell) => roughNumber(isGrouped ? cell.replace(",", "") : cell));
  const sound = Float64Array.from(levels.filter((level, at) => !Number.isNaN(level) && !NINES.test(cells[at]!))).sort();
  const [low = NaN, high = NaN] = [sound[0], sound.at(-1)];
  const margin = high - low + 1 / metresPerUnit;
  return levels.map((level, at) =>
    NINES.test(cells[at]!) && (level < low - margin || level > high + margin) ? NaN : level,
  );
}
