import { z } from "zod";
import { LIMITS } from "#core/contract/limits.ts";
import { layerStyle } from "./layer-style.ts";
import { layerColumn } from "./layers.ts";

// docs/table.md describes this file. Every later release opens it: a change that an older one would misread raises
// the version.

const FORMAT = "cloud-survey-layer-template";
const VERSION = 1;

const layerTemplate = z.object({
  name: z.string().max(LIMITS.nameLength),
  columns: z
    .array(layerColumn.omit({ key: true }))
    .max(LIMITS.columns)
    .refine((columns) => new Set(columns.map(({ name }) => name)).size === columns.length),
  style: layerStyle.partial().optional(),
});
export type LayerTemplate = z.infer<typeof layerTemplate>;

export function writeTemplate({ name, columns, style }: LayerTemplate): string {
  const bare = columns.map((column) => ({ name: column.name, type: column.type, choices: column.choices }));
  // These are of one layer in one project, and not of its kind.
  const { visible: _visible, order: _order, surveyDate: _surveyDate, ...look } = style ?? {};
  return JSON.stringify({ format: FORMAT, version: VERSION, name, columns: bare, style: look }, null, 2);
}

/** `place` is the first part that is wrong, such as `columns.2.type`. */
export type TemplateFault = { fault: "notJson" | "notTemplate" | "newer" | "damaged"; place?: string };

export function readTemplate(text: string): LayerTemplate | TemplateFault {
  let file: { format?: unknown; version?: unknown } | null;
  try {
    file = JSON.parse(text.replace(/^\ufeff/, ""));
  } catch {
    return { fault: "notJson" };
  }
  if (file?.format !== FORMAT) return { fault: "notTemplate" };
  if (file.version !== VERSION)
    return Number(file.version) > VERSION ? { fault: "newer" } : { fault: "damaged", place: "version" };
  const { data, error } = layerTemplate.safeParse(file);
  return data ?? { fault: "damaged", place: error.issues[0]!.path.join(".") };
}
