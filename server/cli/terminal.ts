import { translate } from "#core/contract/translator.ts";
import type { Note } from "#core/survey/note.ts";

/** Results go to `stdout`; notes and errors go to `stderr`. */
export interface Terminal {
  stdin: NodeJS.ReadableStream;
  stdout: NodeJS.WritableStream;
  stderr: NodeJS.WritableStream;
}

const LABELS: Record<Note["level"], string> = { info: "note", warning: "warning", skipped: "skipped", error: "error" };

export function messageOf({ code, params }: Note): string {
  return translate("en-US", `notes.${code}`, params);
}

/** A file's own text must not be able to drive the terminal. */
export function printable(text: string): string {
  return text.replaceAll(/\p{Cc}/gu, " ");
}

export function printNotes({ stderr }: Terminal, notes: Note[]): void {
  for (const note of notes) {
    const place = note.line === undefined ? "" : `line ${note.line}: `;
    stderr.write(`${place}${LABELS[note.level]}: ${printable(messageOf(note))}\n`);
  }
}
