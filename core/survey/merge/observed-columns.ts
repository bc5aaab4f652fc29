import { sameCoordinates } from "#core/geodesy/known-systems.ts";
import type { CoordinateSystem } from "#core/geodesy/system.ts";
import { createTransform } from "#core/geodesy/transform.ts";
import { METRES_PER_UNIT } from "#core/geodesy/units.ts";
import { typedAs } from "#core/survey/drawing/typed-form.ts";
import type { FeatureTable } from "#core/survey/features.ts";
import { qualityColumnsOf, type Quantity } from "#core/survey/quality/headings.ts";
import { numbersInColumn } from "#core/survey/quality/observations.ts";
import { bulkReader, TextColumnBuilder } from "#core/survey/text-column.ts";

/** A layer's columns, and the system that it was recorded in. */
interface Recorded {
  table: FeatureTable;
  system: CoordinateSystem | null;
}
type Column = FeatureTable["attributes"][number];

const LENGTHS: Quantity[] = ["horizontalRms", "verticalRms", "northRms", "eastRms", "pole", "depth", "baseHeight"];

/** A cell that is no number stays as it was. */
function withNumbers(column: Column, numbers: Float64Array): Column {
  const [cellAt, texts] = [bulkReader(column.values), new TextColumnBuilder(numbers.length)];
  numbers.forEach((number, row) => texts.add(Number.isNaN(number) ? cellAt(row) : typedAs(number)));
  return { ...column, values: texts.finish() };
}

/** A length whose heading names no unit, and a base's grid position, are read in their layer's system. So they change with it. */
export function withColumnsAsIn(target: Recorded, { table, system: from }: Recorded): FeatureTable {
  const { system: to } = target;
  if (!from || !to) return table;
  const [own, theirs] = [qualityColumnsOf(table), qualityColumnsOf(target.table)];
  const changed = new Map<Column, Float64Array>();
  for (const { column, metres } of own.filter(({ quantity }) => LENGTHS.includes(quantity))) {
    const wanted = (theirs.find((each) => each.column.name === column.name) ?? { metres }).metres;
    const ratio = (metres ?? METRES_PER_UNIT[from.unit]) / (wanted ?? METRES_PER_UNIT[to.unit]);
    if (ratio !== 1) changed.set(column, numbersInColumn(column.values, table.count, ratio));
  }

  const [north, east] = ["baseNorth", "baseEast"].map((name) => own.find(({ quantity }) => quantity === name)?.column);
  if (north && east && from.kind === "projected" && to.kind === "projected" && !sameCoordinates(from, to)) {
    // Controllers write zeros where there was no base.
    const given = (column: Column) => numbersInColumn(column.values, table.count).map((number) => number || NaN);
    const plan = { north: given(north), east: given(east), height: new Float64Array() };
    const moved = createTransform(from, to).columns(plan);
    changed.set(north, moved.north).set(east, moved.east);
  }
  const attributes = table.attributes.map((each) => (changed.has(each) ? withNumbers(each, changed.get(each)!) : each));
  return { ...table, attributes };
}
