import type { Note } from "#core/survey/note.ts";

/** Counts what befell a file's features, so that each cause makes one note, at the first place where it was met. */
export class Tallies {
  skipped = 0;
  private readonly byCode = new Map<string, Note & { params: { count: number } }>();

  add(code: string, level: Note["level"], line?: number, params?: Note["params"]): void {
    if (level === "skipped") this.skipped++;
    const note = this.byCode.get(code);
    if (note) note.params.count++;
    else this.byCode.set(code, { code, level, line, params: { ...params, count: 1 } });
  }

  /** What a `VectorFile` says of them. */
  report(earlier: Note[] = []): { skipped: number; notes: Note[] } {
    return { skipped: this.skipped, notes: [...earlier, ...this.byCode.values()] };
  }
}
