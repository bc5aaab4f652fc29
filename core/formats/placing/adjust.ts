import type { LengthUnit } from "#core/geodesy/system.ts";
import { METRES_PER_UNIT } from "#core/geodesy/units.ts";
import { COMPUTED, type FeatureTable, SHAPES } from "#core/survey/features.ts";
import type { ReadSettings } from "#core/survey/read-settings.ts";

const PER_METRE = { millimetre: 1000, centimetre: 100, inch: 1 / 0.0254 };
const TEXT = SHAPES.indexOf("text");

function swapped(table: FeatureTable): FeatureTable {
  const [north, east, decimals] = [table.east.slice(), table.north.slice(), table.decimals.slice()];
  for (let at = 0; at < decimals.length; at += 3) [decimals[at], decimals[at + 1]] = [decimals[at + 1]!, decimals[at]!];
  // Swapping mirrors the drawing, but a text that was level stays level.
  for (let row = 0; row < table.count; row++) {
    const at = table.vertexStarts[row]!;
    if (table.shapes[row] !== TEXT || table.vertexStarts[row + 1] !== at + 2) continue;
    north[at + 1] = north[at]! + table.north[at + 1]! - table.north[at]!;
    east[at + 1] = east[at]! + table.east[at + 1]! - table.east[at]!;
  }
  return { ...table, north, east, decimals };
}

function divided(table: FeatureTable, divisor: number): FeatureTable {
  const divide = (value: number) => value / divisor;
  const list = table.looks?.list.map((look) => (look.dashes ? { ...look, dashes: look.dashes.map(divide) } : look));
  return {
    ...table,
    north: table.north.map(divide),
    east: table.east.map(divide),
    height: table.height.map(divide),
    decimals: new Uint8Array(table.decimals.length).fill(COMPUTED),
    looks: table.looks && { ...table.looks, list: list! },
  };
}

/** The features in the axis order and the unit of their system. The table that is given stays as it is. */
export function adjusted(
  table: FeatureTable,
  { swapAxes, drawingUnit = "system" }: ReadSettings,
  unit: LengthUnit = "metre",
) {
  const ordered = swapAxes ? swapped(table) : table;
  if (drawingUnit === "system") return ordered;
  // An inch is a twelfth of whichever foot the grid has.
  return divided(
    ordered,
    drawingUnit === "inch" && unit !== "metre" ? 12 : PER_METRE[drawingUnit] * METRES_PER_UNIT[unit],
  );
}
