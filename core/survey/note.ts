import type { Refusal, TextParams } from "#core/geodesy/refusal.ts";

/** Something that a user should know about a read, a placement or an export. Its text is `notes.<code>`. */
export interface Note {
  code: string;
  /** `skipped` marks a row that was left out. */
  level: "info" | "warning" | "skipped" | "error";
  params?: TextParams;
  /** Counted from 1, as an editor or a spreadsheet shows it. */
  line?: number;
}

export function noteOf({ code, params, line }: Refusal): Note {
  return { code, level: "error", params, line };
}
