import type { TextParams } from "#core/geodesy/refusal.ts";
import type { Note } from "#core/survey/note.ts";
import type { Row } from "./rows.ts";

/** What is said about rows: each on its own, or counted under the line where it first happened. */
export class RowNotes {
  private readonly listed: Note[] = [];
  private readonly tallies = new Map<string, Note & { params: { count: number } }>();

  skip(code: string, { line }: Row, params?: TextParams): false {
    this.listed.push({ code, level: "skipped", params, line });
    return false;
  }

  warn(code: string, { line }: Row, params?: TextParams): void {
    this.listed.push({ code, level: "warning", params, line });
  }

  tally(code: string, level: Note["level"], { line }: Row): false {
    const note = this.tallies.get(code) ?? { code, level, params: { count: 0 }, line };
    note.params.count++;
    this.tallies.set(code, note);
    return false;
  }

  /** Those listed since the last call. */
  take(): Note[] {
    return this.listed.splice(0);
  }

  tallied(): Note[] {
    return [...this.tallies.values()];
  }
}
