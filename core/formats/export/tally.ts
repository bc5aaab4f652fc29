import type { TextParams } from "#core/geodesy/refusal.ts";
import type { FeatureTable } from "#core/survey/features.ts";
import type { Note } from "#core/survey/note.ts";
import { textAt } from "#core/survey/text-column.ts";

const MOST_EXAMPLES = 5;
const LONGEST_EXAMPLE = 60;

/** Counts one kind of loss and keeps the first few examples, so that a million cases make one note. */
export class Tally {
  private count = 0;
  private readonly examples = new Set<string>();

  constructor(
    private readonly code: string,
    private readonly level: Note["level"] = "warning",
    private readonly mostExamples = MOST_EXAMPLES,
  ) {}

  add(example: string): void {
    this.count++;
    if (this.examples.size <= this.mostExamples)
      this.examples.add(example.slice(0, LONGEST_EXAMPLE).replace(/\s/g, " "));
  }

  /** None when nothing was counted. */
  notes(params: TextParams = {}): Note[] {
    if (this.count === 0) return [];
    const examples = [...this.examples].map((example, i) => (i < this.mostExamples ? example : "…")).join(", ");
    return [{ code: this.code, level: this.level, params: { ...params, count: this.count, examples } }];
  }
}

/** What a note calls a feature. */
export function labelOf({ names, ids }: FeatureTable, row: number): string {
  return textAt(names, row) || `#${ids[row]}`;
}

export function attributesLeftOut(names: string[]): Note[] {
  const tally = new Tally("exportAttributesLeftOut");
  for (const name of names) tally.add(name);
  return tally.notes();
}
