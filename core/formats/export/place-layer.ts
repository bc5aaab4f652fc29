import { areaContains, sameCoordinates, WGS84 } from "#core/geodesy/known-systems.ts";
import { wrapDegrees } from "#core/geodesy/projection.ts";
import type { CoordinateSystem } from "#core/geodesy/system.ts";
import { type Columns, createTransform, type Position } from "#core/geodesy/transform.ts";
import { writtenDigits } from "#core/survey/digits.ts";
import { type Bounds, COMPUTED, type FeatureTable, SHAPES } from "#core/survey/features.ts";
import type { Note } from "#core/survey/note.ts";
import { boundsOfBulk } from "#core/survey/strays.ts";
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
  /** Without the strays, since a drawing opens on it and sizes its text by it. */
  bounds: Bounds | null;
  notes: Note[];
  pointAt(row: number): Omit<OutputPoint, "attributes">;
}

/** A tenth of a millimetre, and about a hundredth. */
const LENGTH_DECIMALS = 4;
const DEGREE_DECIMALS = 10;
const LEAST_WEB_DECIMALS = 9;

/** A site that straddles two zones is rightly kept in one. */
const AREA_MARGIN_DEGREES = 1;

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

/** Far from its meridian a grid distorts, and an easting runs over into the next zone's number. */
function outsideAreaNotes(layer: string, system: CoordinateSystem | null, place: Position): Note[] {
  const onEarth = system?.kind === "projected" && system.area && createTransform(system, WGS84).point(place);
  if (!onEarth || areaContains(system.area!, onEarth.east, onEarth.north, AREA_MARGIN_DEGREES)) return [];
  return [{ code: "exportOutsideArea", level: "warning", params: { layer, system: system.name } }];
}

export function placeLayer(layer: LayerToExport, target: Target): PlacedLayer {
  const { table } = layer;
  const { columns, remarks, samePlan, sameHeights } = convert(layer, target);

  const rows = new Uint32Array(table.count);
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
  }

  const notes: Note[] = [
    ...remarks,
    ...[unconverted, otherShapes].flatMap((tally) => tally.notes({ layer: layer.name })),
  ];
  if (count > 0 && !samePlan) {
    // One of the points, since a stray would drag the middle of their bounds away.
    const at = table.vertexStarts[rows[count >> 1]!]!;
    const place = { north: columns.north[at]!, east: columns.east[at]!, height: null };
    notes.push(...outsideAreaNotes(layer.name, target.system, place));
  }

  const computedDecimals = target.coordinates === "grid" ? LENGTH_DECIMALS : DEGREE_DECIMALS;
  const planDigits = (value: number, written: number) => {
    const decimals = target.web ? Math.max(written, LEAST_WEB_DECIMALS) : written;
    return writtenDigits(value, samePlan ? decimals : COMPUTED, computedDecimals);
  };
  return {
    rows: rows.subarray(0, count),
    bounds: count > 0 ? boundsOfBulk(columns, target.coordinates) : null,
    notes,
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
