import { METRES_PER_UNIT } from "#core/geodesy/units.ts";
import { writtenDigits } from "#core/survey/digits.ts";
import { COMPUTED } from "#core/survey/features.ts";
import type { Difference } from "./compare.ts";
import type { Reading } from "./gauge.ts";
import { type Outcome, OUTCOMES } from "./judge.ts";
import type { Mark } from "./pairing.ts";

/** A length in metres, as digits in the unit of what was compared. */
export function lengthDigits(metres: number | null | undefined, { system }: Pick<Reading, "system">): string {
  return writtenDigits((metres ?? NaN) / METRES_PER_UNIT[system?.unit ?? "metre"], COMPUTED, 3);
}

/** Worst first: the later and the earlier name, the outcome, the four differences, and the two positions. */
export function reportRows(
  judged: Record<Outcome, Difference[]>,
  reading: Reading,
  wordFor: (outcome: Outcome) => string,
): string[][] {
  const plan = reading.geographic ? 9 : 3;
  const positionOf = (mark: Mark | null) =>
    [mark?.north, mark?.east, mark?.height].map((value, axis) =>
      writtenDigits(value ?? NaN, COMPUTED, axis < 2 ? plan : 3),
    );
  return OUTCOMES.flatMap((outcome) => {
    const word = wordFor(outcome);
    return judged[outcome].map(({ before, after, offset }) => [
      after?.name ?? "",
      before?.name ?? "",
      word,
      ...[offset?.north, offset?.east, offset?.horizontal, offset?.height].map((each) => lengthDigits(each, reading)),
      ...positionOf(after),
      ...positionOf(before),
    ]);
  });
}
