import { sameCoordinates } from "#core/geodesy/known-systems.ts";
import { wrapDegrees } from "#core/geodesy/projection.ts";
import type { CoordinateSystem } from "#core/geodesy/system.ts";
import { type Columns, createTransform } from "#core/geodesy/transform.ts";
import { writtenDigits } from "#core/survey/digits.ts";
import { type Bounds, COMPUTED, type FeatureTable, SHAPES } from "#core/survey/features.ts";
import type { Note } from "#core/survey/note.ts";
import { textAt } from "#core/survey/text-column.ts";
import type { OutputPoint } from "#core/formats/writer.ts";
import { Tally } from "./tally.ts";

export interface LayerToExport {
  name: string;
  table: FeatureTable;
  coordinates: "grid" | "geographic";
  system: CoordinateSystem | null;
  colour?: string;
}

export interface Target {
  system: CoordinateSystem | null;
  coordinates: "grid" | "geographic";
  /** KML and GeoJSON: longitudes within ±180, to nine decimals at least. */
  web: boolean;
}

/** A layer's points in the target's coordinates. */
export interface PlacedLayer {
  /** The rows that will be written. */
  rows: Uint32Array;
  bounds: Bounds | null;
  notes: Note[];
  pointAt(row: number): Omit<OutputPoint, "attributes">;
}

/** A tenth of a millimetre, and about a hundredth. */
const LENGTH_DECIMALS = 4;
const DEGREE_DECIMALS = 10;
const LEAST_WEB_DECIMALS = 9;

const POINT = SHAPES.indexOf("point");

function convert({ table, system }: LayerToExport, target: Target) {
  const to = target.system;
  if (!system || !to) return { columns: table as Columns, remarks: [], samePlan: true, sameHeights: true };
  const transform = createTransform(system, to);
  return {
    columns: transform.columns(table),
    remarks: transform.remarks,
    // A geographic system's unit is that of its heights alone.
    samePlan: sameCoordinates(system, to.kind === "geographic" ? { ...to, unit: system.unit } : to),
    sameHeights: system.unit === to.unit,
  };
}

export function placeLayer(layer: LayerToExport, target: Target): PlacedLayer {
  const { table } = layer;
  const { columns, remarks, samePlan, sameHeights } = convert(layer, target);

  const rows = new Uint32Array(table.count);
  const bounds: Bounds = [Infinity, Infinity, -Infinity, -Infinity];
  const otherShapes = new Tally("exportShapesLeftOut");
  const unconverted = new Tally("exportPointsUnconverted");
  let count = 0;
  for (let row = 0; row < table.count; row++) {
    const at = table.vertexStarts[row]!;
    const east = columns.east[at]!;
    const north = columns.north[at]!;
    const isPoint = table.shapes[row] === POINT && table.vertexStarts[row + 1] === at + 1;
    if (!isPoint || !Number.isFinite(east + north)) {
      (isPoint ? unconverted : otherShapes).add(textAt(table.names, row) || `#${table.ids[row]}`);
      continue;
    }
    rows[count++] = row;
    bounds[0] = Math.min(bounds[0], east);
    bounds[1] = Math.min(bounds[1], north);
    bounds[2] = Math.max(bounds[2], east);
    bounds[3] = Math.max(bounds[3], north);
  }

  const computedDecimals = target.coordinates === "grid" ? LENGTH_DECIMALS : DEGREE_DECIMALS;
  const planDigits = (value: number, written: number) => {
    const decimals = target.web ? Math.max(written, LEAST_WEB_DECIMALS) : written;
    return writtenDigits(value, samePlan ? decimals : COMPUTED, computedDecimals);
  };
  return {
    rows: rows.subarray(0, count),
    bounds: count > 0 ? bounds : null,
    notes: [...remarks, ...unconverted.notes({ layer: layer.name }), ...otherShapes.notes({ layer: layer.name })],
    pointAt(row) {
      const at = table.vertexStarts[row]!;
      const north = columns.north[at]!;
      const east = target.web ? wrapDegrees(columns.east[at]!) : columns.east[at]!;
      const heightDecimals = sameHeights ? table.decimals[3 * at + 2]! : COMPUTED;
      return {
        name: textAt(table.names, row),
        code: textAt(table.codes, row),
        north,
        east,
        digits: {
          north: planDigits(north, table.decimals[3 * at]!),
          east: planDigits(east, table.decimals[3 * at + 1]!),
          height: writtenDigits(columns.height[at]!, heightDecimals, LENGTH_DECIMALS),
        },
      };
    },
  };
}
