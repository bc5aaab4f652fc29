import type { FeatureTable } from "#core/survey/features.ts";
import type { Look } from "#core/survey/look.ts";
import { type TextColumn, TextColumnBuilder } from "#core/survey/text-column.ts";
import { isText, kindOf, textFrame } from "./geometry.ts";

export const PIXELS_PER_MILLIMETRE = 96 / 25.4;

/** `#rrggbb`, as on white paper. */
export const colourOf = ({ colour }: Look): string | undefined => (colour === "ink" ? "#000000" : colour);

/** Undefined where the look leaves the fill to the layer's style. */
export function fillOf(look: Look, layerColour = "#000000"): { colour: string; opacity: number } | undefined {
  const { fill } = look;
  if (!fill) return undefined;
  if (!fill.startsWith("#")) return { colour: colourOf(look) ?? layerColour, opacity: fill === "none" ? 0 : 1 };
  return { colour: fill.slice(0, 7), opacity: parseInt(fill.slice(7) || "ff", 16) / 255 };
}

export type LookField =
  | "group"
  | "colour"
  | "marker-color"
  | "stroke"
  | "stroke-width"
  | "fill"
  | "fill-opacity"
  | "text_size"
  | "text_angle";

export const NUMERIC_LOOK_FIELDS: LookField[] = ["stroke-width", "fill-opacity", "text_size", "text_angle"];
export const TABLE_LOOK_FIELDS: LookField[] = ["group", "colour", "fill", "text_size", "text_angle"];
/** The names that GeoJSON viewers know as simplestyle. */
export const WEB_LOOK_FIELDS: LookField[] = [
  "group",
  "marker-color",
  "stroke",
  "stroke-width",
  "fill",
  "fill-opacity",
  "text_size",
  "text_angle",
];

const rounded = (value: number | undefined) => value && Number(value.toFixed(3));

const OF_LOOK: Partial<Record<LookField, (look: Look) => string | number | undefined>> = {
  group: (look) => look.group,
  colour: colourOf,
  "marker-color": colourOf,
  stroke: colourOf,
  "stroke-width": (look) => (look.unoutlined ? 0 : rounded(look.weight && look.weight * PIXELS_PER_MILLIMETRE)),
  fill: (look) => (look.fill === "none" ? undefined : fillOf(look)?.colour),
  "fill-opacity": (look) => rounded(fillOf(look)?.opacity),
};

function cellReader(table: FeatureTable, field: LookField, coordinates: "grid" | "geographic") {
  const ofLook = OF_LOOK[field];
  if (!ofLook) {
    const part = field === "text_size" ? "size" : "angle";
    return (row: number) => (isText(table, row) ? `${textFrame(table, row, coordinates)?.[part] ?? ""}` : "");
  }
  const { looks } = table;
  const cells = looks?.list.map((look) => `${ofLook(look) ?? ""}`);
  if (!looks || !cells?.some(Boolean)) return null;
  const applies = (row: number) => {
    if (field === "group" || field === "colour") return true;
    const kind = kindOf(table, row);
    return field === "marker-color" ? kind === "point" : field.startsWith("fill") ? kind === "area" : kind !== "point";
  };
  return (row: number) => (applies(row) ? cells[looks.indexes[row]!]! : "");
}

/** One part of the features' looks as a column, for formats that have no styles. Undefined where no feature has it. */
export function lookColumn(
  table: FeatureTable,
  field: LookField,
  coordinates: "grid" | "geographic",
): TextColumn | undefined {
  const cellAt = cellReader(table, field, coordinates);
  let first = 0;
  if (cellAt) while (first < table.count && !cellAt(first)) first++;
  if (!cellAt || first === table.count) return undefined;
  const column = new TextColumnBuilder(table.count);
  for (let row = 0; row < table.count; row++) column.add(cellAt(row));
  return column.finish();
}
