import type { Note } from "#core/survey/note.ts";

const LISTED_TYPES = 40;

export function someOf(names: Iterable<string>): string {
  const all = [...names];
  return [...all.slice(0, 8).map((name) => name.slice(0, 60)), ...(all.length > 8 ? ["…"] : [])].join(", ");
}

class Counts extends Map<string, number> {
  add(name: string, count = 1): void {
    this.set(name, (this.get(name) ?? 0) + count);
  }

  get total(): number {
    return [...this.values()].reduce((sum, count) => sum + count, 0);
  }

  /** The commonest first. */
  get ranked(): [string, number][] {
    return [...this].sort((a, b) => b[1] - a[1]);
  }

  get summary(): string {
    return someOf(this.ranked.map(([name, count]) => `${name.slice(0, 40)} × ${count}`));
  }
}

/** What a drawing holds that the map does not show as CAD does. Counted by type, or by the block's name. */
export class Report {
  readonly undrawn = new Counts();
  readonly shapeless = new Counts();
  readonly invisible = new Counts();
  readonly external = new Counts();
  readonly missing = new Counts();
  paperSpace = 0;
  tinted = 0;
  garbled = 0;

  get skipped(): number {
    const { undrawn, shapeless, invisible, external, missing } = this;
    return [undrawn, shapeless, invisible, external, missing].reduce((sum, { total }) => sum + total, this.paperSpace);
  }

  notes(): Note[] {
    const listing = ({ total, summary }: Counts) => ({ count: total, list: summary });
    const { ranked } = this.undrawn;
    const rest = ranked.splice(LISTED_TYPES).reduce((sum, [, count]) => sum + count, 0);
    const notes: Note[] = [
      ...[...ranked, ["…", rest] as const].map(([type, count]): Note => {
        return { code: "cadNotDrawn", level: "warning", params: { type: type.slice(0, 60), count } };
      }),
      { code: "cadExternalBlocks", level: "warning", params: listing(this.external) },
      { code: "cadMissingBlocks", level: "warning", params: listing(this.missing) },
      { code: "cadShapeless", level: "warning", params: listing(this.shapeless) },
      { code: "cadInvisible", level: "info", params: listing(this.invisible) },
      { code: "cadPaperSpace", level: "info", params: { count: this.paperSpace } },
      { code: "cadHatchesTinted", level: "info", params: { count: this.tinted } },
      { code: "cadGarbledText", level: "warning", params: { count: this.garbled } },
    ];
    return notes.filter(({ params }) => params?.count !== 0);
  }
}
