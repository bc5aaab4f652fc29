import type { Profile } from "./guess-pair.ts";
import { readHeading } from "./headings.ts";
import { roughNumber } from "./numbers.ts";

/** An angle that is spread over several columns, or whose hemisphere only its heading gives. */
export interface AngleParts {
  /** Of minutes, then of seconds. */
  fractionColumns: number[];
  hemisphereColumn?: number;
  hemisphere?: string;
}

/** A heading must say nothing else: "Lat (D M S)" and "Longitude (W negative)" name no hemisphere. */
const AXES = [
  {
    letter: /^(?:[NS]|north|south|[СЮ]|[北南])$/iu,
    negative: "S",
    heading: /^(?:lat[a-z]* (?:s|south)|南纬(?: [bs])?|纬度 s|широта ю ?ш)$/u,
  },
  {
    letter: /^(?:[EW]|east|west|[ВЗ]|[东西])$/iu,
    negative: "W",
    heading: /^(?:l(?:on[a-z]*|ng) (?:w|west)|西经(?: [lw])?|经度 w|долгота з ?д)$/u,
  },
];

/** By the column of the degrees. `degrees` holds the columns of latitude and of longitude. */
export function anglePartsOf(degrees: number[], profiles: Profile[], header: string[] = []): Map<number, AngleParts> {
  const mostly = (column: number, holds: (cell: string) => boolean) => {
    const cells = profiles[column]?.cells ?? [];
    return cells.length > 0 && cells.filter(holds).length >= cells.length * 0.75;
  };
  const goesOn = (column: number) =>
    !degrees.includes(column + 1) &&
    mostly(column, (cell) => /^[+-]?\d+$/.test(cell)) &&
    mostly(column + 1, (cell) => roughNumber(cell) >= 0 && roughNumber(cell) < 60);
  const steps = !degrees.every(goesOn) ? [] : degrees.every((column) => goesOn(column + 1)) ? [1, 2] : [1];
  // It takes a column of letters for each angle: a lone column of W may be the code for water.
  const letterStep = [steps.length + 1, -1].find((step) =>
    degrees.every((column, axis) => mostly(column + step, (cell) => AXES[axis]!.letter.test(cell))),
  );

  return new Map(
    degrees.map((column, axis) => {
      const { negative, heading } = AXES[axis]!;
      const isSigned = profiles[column]?.cells.some((cell) => /^[-−]|\p{L}/u.test(cell));
      const parts: AngleParts = {
        fractionColumns: steps.map((step) => column + step),
        hemisphereColumn: isSigned || letterStep === undefined ? undefined : column + letterStep,
        hemisphere: !isSigned && heading.test(readHeading(header[column] ?? "").words) ? negative : undefined,
      };
      return [column, parts];
    }),
  );
}

export function columnsOfParts({ fractionColumns, hemisphereColumn }: AngleParts): number[] {
  return hemisphereColumn === undefined ? fractionColumns : [...fractionColumns, hemisphereColumn];
}

/** The whole angle as one text. A missing part becomes a question mark, so that it cannot pass for zero or north. */
export function joinedAngle(cells: string[], column: number, parts: AngleParts): string {
  const numbers = [column, ...parts.fractionColumns].map((at) => cells[at] || "?");
  const word = parts.hemisphereColumn === undefined ? parts.hemisphere : cells[parts.hemisphereColumn] || "?";
  return cells[column] ? [...numbers, word?.charAt(0) ?? ""].join(" ").trim() : "";
}
