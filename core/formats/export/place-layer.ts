import { areaContains, sameCoordinates, WGS84 } from "#core/geodesy/known-systems.ts";
import { wrapDegrees } from "#core/geodesy/projection.ts";
import { Refusal } from "#core/geodesy/refusal.ts";
import type { CoordinateSystem, LengthUnit } from "#core/geodesy/system.ts";
import { createTransform, type Transform, type Position } from "#core/geodesy/transform.ts";
import { METRES_PER_UNIT } from "#core/geodesy/units.ts";
import { conversionNotes } from "#core/survey/beyond-reach.ts";
import { writtenDigits } from "#core/survey/digits.ts";
import { takeRows } from "#core/survey/feature-table.ts";
import { type Bounds, COMPUTED, EXACT, type FeatureTable, SHAPES } from "#core/survey/features.ts";
import type { Looks } from "#core/survey/look.ts";
import type { Model } from "#core/survey/model.ts";
import type { Note } from "#core/survey/note.ts";
import { withPhotoNames } from "#core/survey/photos.ts";
import { boundsOfBulk } from "#core/survey/strays.ts";
import type { Format } from "#core/formats/format.ts";
import type { OutputLayer } from "#core/formats/writer.ts";
import { withChords } from "./chords.ts";
import { labelOf, Tally } from "./tally.ts";

export interface LayerToExport {
  name: string;
  table: FeatureTable;
  coordinates: "grid" | "geographic";
  system: CoordinateSystem | null;
  colour?: string;
  hiddenGroups?: string[];
  /** Of a layer that has no system. */
  unit?: LengthUnit;
  /** What `table` is a picture of. */
  model?: Model;
}

export interface Target extends Pick<Format, "holds"> {
  system: CoordinateSystem | null;
  coordinates: "grid" | "geographic";
  /** KML, GPX and GeoJSON: longitudes within ±180, to nine decimals at least. */
  web: boolean;
}

export interface PlacedLayer extends Pick<OutputLayer, "table" | "digitsAt" | "model"> {
  /** Without the strays, since a drawing opens on it and sizes its text by it. */
  bounds: Bounds | null;
  notes: Note[];
}

/** A tenth of a millimetre, and about a hundredth. */
const LENGTH_DECIMALS = 4;
const DEGREE_DECIMALS = 10;
const LEAST_WEB_DECIMALS = 9;

/** A site that straddles two zones is rightly kept in one. */
const AREA_MARGIN_DEGREES = 1;

const POINT = SHAPES.indexOf("point");

function conversionOf({ system }: LayerToExport, target: Target) {
  const to = target.system;
  if (!system || !to) return { transform: null, samePlan: true, sameHeights: true };
  const transform = createTransform(system, to);
  return {
    transform,
    // A geographic system's unit is that of its heights alone.
    samePlan: sameCoordinates(system, to.kind === "geographic" ? { ...to, unit: system.unit } : to),
    sameHeights: system.unit === to.unit && !transform.changesHeights,
  };
}

/** Far from its meridian a grid distorts, and an easting runs over into the next zone's number. */
function outsideAreaNotes(layer: string, system: CoordinateSystem | null, place: Position): Note[] {
  const onEarth = system?.kind === "projected" && system.area && createTransform(system, WGS84).point(place);
  if (!onEarth || areaContains(system.area!, onEarth.east, onEarth.north, AREA_MARGIN_DEGREES)) return [];
  return [{ code: "exportOutsideArea", level: "warning", params: { layer, system: system.name } }];
}

/** Keeps a feature that straddles the 180th meridian in one piece, by counting on past 180. */
function joinAcrossAntimeridian({ count, vertexStarts, east }: FeatureTable): void {
  for (let row = 0; row < count; row++) {
    if (vertexStarts[row + 1]! - vertexStarts[row]! < 2) continue;
    const own = east.subarray(vertexStarts[row], vertexStarts[row + 1]);
    if (own.every((longitude) => Math.abs(longitude) > 150) && own.some((longitude) => longitude > 0))
      own.set(own.map((longitude) => (longitude < 0 ? longitude + 360 : longitude)));
  }
}

function withDashesIn(looks: Looks, from: LengthUnit, to: LengthUnit): Looks {
  const scaled = (length: number) => (length * METRES_PER_UNIT[from]) / METRES_PER_UNIT[to];
  return {
    ...looks,
    list: looks.list.map((look) => (look.dashes ? { ...look, dashes: look.dashes.map(scaled) } : look)),
  };
}

function writableRows(table: FeatureTable, layer: string, target: Target) {
  const { vertexStarts, north, east, shapes } = table;
  const rows = new Uint32Array(table.count);
  const otherShapes = new Tally("exportShapesLeftOut");
  const unconverted = new Tally("exportPointsUnconverted");
  const empty = new Tally("exportNoGeometry");
  let count = 0;
  for (let row = 0; row < table.count; row++) {
    const [first, end] = [vertexStarts[row]!, vertexStarts[row + 1]!];
    let sum = 0;
    for (let at = first; at < end; at++) sum += north[at]! + east[at]!;
    if (first === end) empty.add(labelOf(table, row));
    else if (target.holds === "points" && (shapes[row] !== POINT || end > first + 1))
      otherShapes.add(labelOf(table, row));
    else if (!Number.isFinite(sum)) unconverted.add(labelOf(table, row));
    else rows[count++] = row;
  }
  const notes = [unconverted, otherShapes, empty].flatMap((tally) => tally.notes({ layer }));
  return { table: count === table.count ? table : takeRows(table, rows.subarray(0, count)), notes };
}

/** A road's radii and stations hold in its own grid alone. */
function modelIn({ model, name }: LayerToExport, transform: Transform | null): Model | undefined {
  if (!model || !transform || transform.identity) return model;
  if (model.kind === "road") throw new Refusal("road.keepsItsSystem", { name });
  const moved = transform.columns(model.tin);
  if ([moved.north, moved.height].some((column) => column.some(Number.isNaN)))
    throw new Refusal("surfaceUnconverted", { name });
  return { ...model, tin: { ...model.tin, ...moved } };
}

export function placeLayer(layer: LayerToExport, target: Target): PlacedLayer {
  const { transform, samePlan, sameHeights } = conversionOf(layer, target);
  const chorded = withChords(layer, target, samePlan ? null : transform);
  const moved = transform ? { ...chorded.table, ...transform.columns(chorded.table) } : chorded.table;
  if (target.web) moved.east = moved.east.map(wrapDegrees);
  // Degrees that came within ±180 are already as their author drew them.
  if (transform && target.coordinates === "geographic" && (!samePlan || layer.table.east.some((east) => east > 180)))
    joinAcrossAntimeridian(moved);

  if (!sameHeights && moved.looks) moved.looks = withDashesIn(moved.looks, layer.system!.unit, target.system!.unit);

  const { table, notes } = writableRows(moved, layer.name, target);
  notes.unshift(...(transform?.remarks ?? []));
  notes.push(...chorded.notes);
  if (transform && (!samePlan || transform.changesHeights))
    notes.push(...conversionNotes(layer.system!, target.system!, chorded.table, moved));
  if (table.count > 0 && !samePlan) {
    // One of the points, since a stray would drag the middle of their bounds away.
    const at = table.vertexStarts[table.count >> 1]!;
    const place = { north: table.north[at]!, east: table.east[at]!, height: null };
    notes.push(...outsideAreaNotes(layer.name, target.system, place));
  }

  const computedDecimals = target.coordinates === "grid" ? LENGTH_DECIMALS : DEGREE_DECIMALS;
  const leastDecimals = target.web ? LEAST_WEB_DECIMALS : 0;
  const spell = (value: number, written: number, least: number, computed: number) =>
    written === EXACT ? everyDigit(value, least) : writtenDigits(value, Math.max(written, least), computed);
  const { north, east, height, decimals } = table;
  return {
    table: withPhotoNames(table),
    model: target.holds === "models" ? modelIn(layer, transform) : undefined,
    bounds: table.count > 0 ? boundsOfBulk(table, target.coordinates) : null,
    notes,
    digitsAt: (at) => ({
      north: spell(north[at]!, samePlan ? decimals[3 * at]! : COMPUTED, leastDecimals, computedDecimals),
      east: spell(east[at]!, samePlan ? decimals[3 * at + 1]! : COMPUTED, leastDecimals, computedDecimals),
      height: spell(height[at]!, sameHeights ? decimals[3 * at + 2]! : COMPUTED, 0, LENGTH_DECIMALS),
    }),
  };
}

/** The shortest spelling that reads back as the same number, never with an exponent. */
function everyDigit(value: number, leastDecimals: number): string {
  if (Number.isNaN(value)) return "";
  const shortest = String(value);
  const plain = shortest.includes("e-") ? value.toFixed(20).replace(/\.?0+$/, "") : shortest;
  if (leastDecimals === 0) return plain;
  const [whole, fraction = ""] = plain.split(".");
  return `${whole}.${fraction.padEnd(leastDecimals, "0")}`;
}
