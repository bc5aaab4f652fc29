import type { LengthUnit } from "#core/geodesy/system.ts";
import { typedAs } from "#core/survey/drawing/typed-form.ts";
import { type Habits, readBearing, readLength } from "#core/survey/drawing/typed-numbers.ts";
import { angleText } from "./audit.ts";
import { type Cell, type ColumnKind, type Lettering, ROAD_LIMITS } from "./road.ts";
import { cellOfStation, readStation, stationInCell, writeStation } from "./stations.ts";

/** How the texts of one table are to be read. */
export interface Spelling {
  /** NaN for what is no number. */
  number: (text: string) => number;
  habits: Habits;
  /** Nobody has said what a bare azimuth means, so one that could mean two things stays unread. */
  anglesUnsaid?: boolean;
  lettering?: Lettering;
}

export function typedSpelling(unit: LengthUnit, habits: Habits, lettering?: Lettering): Spelling {
  const number = (text: string) => {
    const read = readLength(text, unit, habits);
    return typeof read === "string" ? NaN : read[0];
  };
  return { number, habits, lettering };
}

/** Each word of a column of choices, as tables spell it in our languages. Other spirals are no clothoids, and stay unread. */
const WORDS: Record<string, RegExp> = {
  line: /^(?:line|straight|tangent|直线|直线段|прямая|прямойучасток)$/,
  arc: /^(?:arc|curve|circle|circular(?:curve|arc)?|圆曲线|圆弧|圆|круговая(?:кривая)?|дуга|кривая|окружность)$/,
  spiral:
    /^(?:spiral|clothoid|transition(?:curve)?|(?:不?完整|第[一二]|[前后])?缓和曲线|缓曲|回旋线|переходная(?:кривая)?|клотоида)$/,
  left: /^(?:l|lt|left|ccw|-1|-|左[转偏侧幅]?|z|л|лев(?:о|ый|ая)?|влево|налево|слева)$/,
  right: /^(?:r|rt|right|cw|\+?1|\+|右[转偏侧幅]?|y|п|пр|прав(?:о|ый|ая)?|вправо|направо|справа)$/,
  both: /^(?:both|两侧|双侧|обе(?:стороны)?)$/,
  parabola: /^(?:parabola|parabolic|抛物线|парабола)$/,
  circle: /^(?:circle|circular|圆曲线|圆弧|圆|окружность|круговая)$/,
  lane: /^(?:lane|车道|行车道|полоса)$/,
  shoulder: /^(?:shoulder|硬路肩|路肩|обочина)$/,
  fixed: /^(?:fixed|固定|постоянный|неизменный)$/,
};

const STRAIGHT = /^(?:[+-]?(?:inf(?:inity)?|∞)|无穷大?|беск\p{L}*\.?|[+-]?\d(?:[.,]\d+)?e\+?(?:1\d|[2-9]\d|\d{3}))$/iu;

function numberOf(
  kind: Exclude<ColumnKind, "text" | "station" | readonly string[]>,
  text: string,
  { number, habits, anglesUnsaid }: Spelling,
) {
  switch (kind) {
    case "radius":
      return STRAIGHT.test(text) ? 0 : number(text.replace(/^R ?= ?/i, ""));
    case "azimuth": {
      const [azimuth, packed] = [readBearing(text, habits), readBearing(text, { ...habits, notation: "dd.mmss" })];
      return anglesUnsaid && typeof packed === "number" && packed !== azimuth ? NaN : azimuth;
    }
    case "percent":
      return text.endsWith("‰") ? number(text.slice(0, -1)) / 10 : number(text.replace(/[%％]$/, ""));
    case "ratio":
      return number(text.replace(/^1 ?[:：] ?| ?[:：] ?1$/, ""));
    case "length":
      return number(text);
  }
}

/** What cannot be read stays as it was written. */
export function readCell(kind: ColumnKind, written: string, spelling: Spelling): Cell | undefined {
  const text = written.trim().slice(0, ROAD_LIMITS.cellLength);
  if (text === "") return undefined;
  if (kind === "text") return text;
  if (typeof kind !== "string") {
    const folded = text.normalize("NFKC").toLowerCase().replaceAll(/\s/g, "");
    return kind.find((word) => word === folded || WORDS[word]!.test(folded)) ?? text;
  }
  if (kind === "station") {
    const station = readStation(text, spelling.number, spelling.lettering);
    return station ? cellOfStation(station) : text;
  }
  const value = numberOf(kind, text, spelling);
  return typeof value === "number" && Number.isFinite(value) ? value : text;
}

/** To a tenth of a millimetre, and with no zeros at the end. The cell itself keeps every digit. */
export function showCell(kind: ColumnKind, cell: Cell | undefined, lettering: Lettering): string {
  const station = kind === "station" && stationInCell(cell);
  if (station) return writeStation(station, lettering, { places: 4, trimmed: true });
  if (typeof cell !== "number") return cell ?? "";
  if (kind === "azimuth") return angleText(cell, 2);
  return kind === "radius" && cell === 0 ? "∞" : typedAs(cell);
}

const LEFT = /^(?:L|LT|左|лево|влево|л)\s*|\s*(?:L|LT|左|лево|влево|л)$/iu;
const RIGHT = /^(?:R|RT|右|право|вправо|п)\s*|\s*(?:R|RT|右|право|вправо|п)$/iu;

/** Positive to the right: -3.5, L3.5 and 3.5 左 are one. NaN for anything else, such as a side with a sign. */
export function readOffset(written: string, number: Spelling["number"]): number {
  const text = written.trim();
  const side = [LEFT, RIGHT].find((word) => word.test(text));
  if (!side) return number(text);
  const digits = text.replace(side, "");
  return /^[\d.,]/.test(digits) ? (side === LEFT ? -1 : 1) * number(digits) + 0 : NaN;
}

/** A comma divides them only where it cannot be a decimal mark. */
export function readOffsets(written: string, { number, habits }: Spelling): number[] {
  const text = written.normalize("NFKC").trim();
  const hasOtherMark = /[;\s、]/.test(text.replaceAll(/,\s+/g, ",")) || habits.decimalComma;
  const parts = text.split(hasOtherMark ? /\s*[;、]\s*|,?\s+/ : /,\s*/);
  return parts.filter(Boolean).map((part) => readOffset(part, number));
}
