import { METRES_PER_UNIT } from "#core/geodesy/units.ts";
import type { Difference } from "#core/survey/compare/compare.ts";
import type { Limits, Reading } from "#core/survey/compare/gauge.ts";
import { type Judged, OUTCOMES } from "#core/survey/compare/judge.ts";
import type { Mark } from "#core/survey/compare/pairing.ts";
import { writtenDigits } from "#core/survey/digits.ts";
import { COMPUTED } from "#core/survey/features.ts";
import { spreadsheetText } from "./spreadsheet.ts";

/** Gives the text of `notes.comparison.<key>`. */
type Say = (key: string, params?: Record<string, string>) => string;

/** Worst first. `unit` is the symbol of the unit that was compared in, where it has one. */
export function comparisonCsv(judged: Judged, limits: Limits, reading: Reading, say: Say, unit: string | null): string {
  const digits = (value: number | null | undefined, places = 3) => writtenDigits(value ?? NaN, COMPUTED, places);
  const length = (metres?: number | null) => digits((metres ?? NaN) / METRES_PER_UNIT[reading.system?.unit ?? "metre"]);
  const plan = reading.geographic ? 9 : 3;
  const positionOf = (mark: Mark | null) => [digits(mark?.north, plan), digits(mark?.east, plan), digits(mark?.height)];
  const rowOf = ({ before, after, offset }: Difference, outcome: string) => [
    (after ?? before)!.name,
    outcome,
    ...[offset?.north, offset?.east, offset?.horizontal, offset?.height].map(length),
    ...positionOf(after),
    before?.name ?? "",
    ...positionOf(before),
    ...[limits.horizontal, limits.vertical].map(length),
  ];

  const inUnit = (key: string) => (unit ? `${say(key)} (${unit})` : say(key));
  const axes = [
    ...(reading.geographic ? [say("latitude"), say("longitude")] : ["north", "east"].map(inUnit)),
    inUnit("height"),
  ];
  const fields = [
    say("name"),
    say("result"),
    ...["deltaNorth", "deltaEast", "inPlan", "deltaHeight"].map(inUnit),
    ...axes,
    ...[say("name"), ...axes].map((heading) => say("ofReference", { heading })),
    ...["planTolerance", "heightTolerance"].map(inUnit),
  ];
  const data = OUTCOMES.flatMap((outcome) => {
    const word = say(`outcome.${outcome}`);
    return judged[outcome].map((difference) => rowOf(difference, word));
  });
  return spreadsheetText(fields, data);
}
