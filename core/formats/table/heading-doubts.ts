import type { NamedSystem } from "#core/formats/reader.ts";
import type { Note } from "#core/survey/note.ts";
import type { ColumnRole } from "#core/survey/read-settings.ts";
import type { Heading } from "./headings.ts";
import { excerpt } from "./rows.ts";

const AXES: ColumnRole[] = ["north", "east", "latitude", "longitude"];

/** The system that the headings of these columns name. An obfuscated one outweighs any other. */
export function systemNamedBy(headings: (Heading | undefined)[]): NamedSystem | undefined {
  const named = headings.flatMap((heading) => heading?.system ?? []);
  return named.find(({ code }) => code === "obfuscated") ?? named[0];
}

/** What the headings of the coordinates and the height say, beyond what the reader acts on. */
export function headingRemarks(columns: ColumnRole[], header: string[], headings: Heading[]) {
  const axes = [...headings.keys()].filter((at) => AXES.includes(columns[at]!));
  const namedSystem = systemNamedBy(axes.map((at) => headings[at]));
  const [notes, doubts]: [Note[], Note[]] = [[], []];
  let axesUnderstood = true;

  for (const [at, { unknown, otherQuantity, system, design, reference }] of headings.entries()) {
    const isAxis = axes.includes(at);
    if (!isAxis && columns[at] !== "height") continue;
    const params = { heading: excerpt(header[at] ?? ""), column: at + 1 };
    if (unknown || otherQuantity || (isAxis && system && system.code !== namedSystem?.code)) {
      doubts.push({
        code: otherQuantity && !isAxis ? "headingIsOtherQuantity" : "headingNotUnderstood",
        level: "warning",
        params,
      });
      if (isAxis) axesUnderstood = false;
    }
    if (design) notes.push({ code: "designValuesUsed", level: "info", params });
    if (reference) notes.push({ code: "heightReferenceKept", level: "info", params });
  }
  return { namedSystem, axesUnderstood, notes, doubts };
}
