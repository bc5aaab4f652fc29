import type { TFunction } from "i18next";
import { UNIT_MARKS } from "#core/geodesy/units.ts";
import type { TextParams } from "#core/geodesy/refusal.ts";
import { LENGTH_UNITS } from "#core/geodesy/system.ts";
import type { Note } from "#core/survey/note.ts";

/** Parameters go by `replace`, so that one named `lng` or `context` is not taken for an option. */
export function textWithParams(t: TFunction, key: string, params: TextParams = {}): string {
  return t(key, { replace: params, count: typeof params.count === "number" ? params.count : undefined });
}

/** The core knows no language, and writes a length as "120.908 ftUS". */
function withOwnSymbol(t: TFunction, value: TextParams[string]): TextParams[string] {
  const [, digits, mark] = /^(\d+\.\d{3}) (\w+)$/.exec(String(value)) ?? [];
  const unit = LENGTH_UNITS.find((each) => UNIT_MARKS[each] === mark);
  return unit ? `${digits} ${t(`units.symbol.${unit}`)}` : value;
}

/** Without the line, which the caller puts in front. */
export function noteText(t: TFunction, { code, params }: Pick<Note, "code" | "params">): string {
  const local = Object.entries(params ?? {}).map(([name, value]) => [name, withOwnSymbol(t, value)] as const);
  return textWithParams(t, `notes.${code}`, Object.fromEntries(local));
}
