import type { LayerDraft } from "./layer-draft.ts";

/** A vertex has no attributes, so a track keeps its start, its end, and the list of all, with a dash for one that is missing. */
export function putTimes(draft: LayerDraft, values: string[], times: string[]): void {
  const known = times.filter(Boolean);
  if (known.length === 0) return;
  values[draft.column("time", "date")] ||= known[0]!;
  if (times.length === 1) return;
  values[draft.column("end", "date")] ||= known.at(-1)!;
  values[draft.column("times")] ||= times.map((time) => time || "-").join(" ");
}

/** For a value that the file's author named. It shares the column of that name, unless the format has filled it otherwise. */
export function putOwn(
  draft: LayerDraft,
  values: string[],
  name: string,
  value: string,
  type?: "number" | "date",
): void {
  const at = draft.column(name, type);
  if (!values[at]) values[at] = value;
  else if (value && value !== values[at]) values[draft.column(name, type, `\0${name}`)] = value;
}
