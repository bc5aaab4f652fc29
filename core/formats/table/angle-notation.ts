import type { Note } from "#core/survey/note.ts";
import type { AngleNotation, ReadSettings } from "#core/survey/read-settings.ts";
import type { Heading } from "./headings.ts";
import { chanceOfPassingAsPacked } from "./packed-angles.ts";

const IMPROBABLE = 0.01;

export interface Notation {
  angles: AngleNotation;
  /** Set when the angles are read as degrees but could be dd.mmss. */
  packed?: ReadSettings;
  /** What to ask unless the map settles it. */
  doubt?: Note;
  notes: Note[];
}

/** `headings` are those of the angles. `byGrid` is the notation under which the angles agree with the file's own grid coordinates. */
export function detectNotation(
  angleCells: string[][],
  headings: Heading[],
  given: AngleNotation | undefined,
  byGrid: AngleNotation | undefined,
): Notation {
  const chance = angleCells.length > 0 ? chanceOfPassingAsPacked(angleCells) : null;
  const packed: ReadSettings | undefined = chance === null ? undefined : { angles: "dd.mmss" };
  if (given) return { angles: given, packed: given === "degrees" ? packed : undefined, notes: [] };
  if (byGrid === "degrees" || angleCells.length === 0) return { angles: "degrees", notes: [] };
  if (byGrid) return { angles: byGrid, notes: [{ code: "anglesPackedByGrid", level: "info" }] };
  // One mistyped minute must cost its own row, and not turn the others into degrees.
  const areBare = angleCells.flat().some((cell) => /^[+-]?\d+[.,]\d+$/.test(cell));
  if (areBare && headings.some((heading) => heading.angles === "packed"))
    return { angles: "dd.mmss", notes: [{ code: "anglesPackedByHeader", level: "info" }] };
  if (chance === null) return { angles: "degrees", notes: [] };

  const params = { value: angleCells[0]?.[0] ?? "" };
  const notation: Notation = { angles: "degrees", packed, notes: [] };
  if (chance < IMPROBABLE) return { ...notation, doubt: { code: "anglesLookPacked", level: "warning", params } };
  const isHabit = headings.some(({ oftenPacked }) => oftenPacked);
  return isHabit ? { ...notation, doubt: { code: "anglesMayBePacked", level: "warning", params } } : notation;
}
