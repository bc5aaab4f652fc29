import type { TFunction } from "i18next";
import type { TextParams } from "#core/geodesy/refusal.ts";
import type { Note } from "#core/survey/note.ts";

/** Parameters go by `replace`, so that one named `lng` or `context` is not taken for an option. */
export function textWithParams(t: TFunction, key: string, params: TextParams = {}): string {
  return t(key, { replace: params, count: typeof params.count === "number" ? params.count : undefined });
}

/** Without the line, which the caller puts in front. */
export function noteText(t: TFunction, { code, params }: Pick<Note, "code" | "params">): string {
  return textWithParams(t, `notes.${code}`, params);
}
