import { clipPolygon, clipPolyline } from "lineclip";
import type { CoordinateSystem } from "#core/geodesy/system.ts";
import { createTransform } from "#core/geodesy/transform.ts";
import { METRES_PER_UNIT } from "#core/geodesy/units.ts";
import { flattenArcs } from "#core/survey/arcs.ts";
import { lookAt } from "#core/survey/feature-table.ts";
import { type FeatureTable, JOINS, type Shape, SHAPES } from "#core/survey/features.ts";
import type { Look } from "#core/survey/look.ts";
import { type SymbolName, SYMBOLS } from "#core/survey/symbols.ts";
import { textAt } from "#core/survey/text-column.ts";
import { insideOf, type Label, middleOf } from "./labels.ts";
import { type Box, isWithin, type XY } from "./layout.ts";
import type { Ink, Pen } from "./pen.ts";
import type { Placing, Projection } from "./placing.ts";
import type { Room } from "./room.ts";

/** Colours are `#rrggbbaa`, and sizes are millimetres on paper. */
export interface Paint {
  colour: string;
  fill?: string;
  outlined: boolean;
  weight: number;
  /** In the layer's unit. */
  dashes?: number[];
  symbol?: SymbolName;
  /** Half the width of a point's mark. */
  reach: number;
  group: string;
  /** Its place among the classes of a layer that is coloured by a column. */
  colourClass?: number;
}

export interface PlanLayer {
  table: FeatureTable;
  /** Null for numbers that are already in the plan's grid. */
  system: CoordinateSystem | null;
  opacity: number;
  /** Null for a feature that is hidden. */
  paintOf: (row: number) => Paint | null;
  labelOf?: (row: number) => string;
  legendOf: (samples: Sample[]) => { text: string; sample?: Sample }[];
}

export interface DrawnText {
  text: string;
  at: XY;
  /** To the top of a capital letter. */
  up: XY;
  colour: string;
  look: Look;
}

export interface Sample {
  shape: Shape;
  paint: Paint;
  /** On paper. */
  dashes?: number[];
  /** How many features in the frame look like it. */
  count: number;
}

/** Lettering waits for its fonts, and goes on top. */
export interface Sheet {
  pen: Pen;
  box: Box;
  placing: Placing;
  projection: Projection;
  room: Room;
  linework: Room;
  texts: DrawnText[];
  tally: { features: number; picturesLeftOut: number };
}

/** Arcs become chords that stay this close, which no plotter shows. */
const ARC_TOLERANCE = 0.01;
/** Marks closer than this are one blot. */
const SAME_SPOT = 0.1;
/** Lines are cut a little outside the frame, so that their round ends do not show. */
const BLEED = 3;
const METRES_PER_DEGREE = 111_320;
const [NEW_PART, NEW_HOLE] = [JOINS.indexOf("newPart"), JOINS.indexOf("newHole")];

export function drawMark(pen: Pen, { symbol, reach, colour }: Paint, at: XY): void {
  if (symbol) pen.symbol(SYMBOLS[symbol], at, reach, colour);
  else pen.dot(at, 2 * reach, colour);
}

export const outlineOf = ({ paint, dashes }: Sample): Ink => ({ stroke: paint.colour, width: paint.weight, dashes });

/** Draws a layer's features that reach into the frame. Returns their labels, and a sample of each look for the legend. */
export function drawLayer(sheet: Sheet, layer: PlanLayer): { samples: Sample[]; labels: Label[] } {
  const { pen, box, placing, projection, room, tally } = sheet;
  const system = layer.system ?? placing.system;
  const geographic = system.kind === "geographic";
  const perMetre = 1000 / placing.scale;
  const perUnit = perMetre * METRES_PER_UNIT[system.unit];
  const tolerance = ARC_TOLERANCE / (geographic ? perMetre * METRES_PER_DEGREE : perUnit);
  const table = flattenArcs(layer.table, tolerance, geographic ? "geographic" : "grid");
  const { north, east } = createTransform(system, placing.system).columns(table);
  const outer = box.map((edge, i) => edge + (i < 2 ? -BLEED : BLEED)) as Box;
  const samples = new Map<Paint, Sample[]>();
  const labels: Label[] = [];
  const blots = new Map<number, Paint>();

  function partsOf(row: number): XY[][] {
    const parts: XY[][] = [];
    let broken = true;
    for (let at = table.vertexStarts[row]!; at < table.vertexStarts[row + 1]!; at++) {
      // A vertex beyond the grid's domain is far from any sheet.
      if (Number.isNaN(north[at])) broken = true;
      else {
        if (broken || table.joins[at] === NEW_PART || table.joins[at] === NEW_HOLE) parts.push([]);
        broken = false;
        parts.at(-1)!.push(projection.toPaper(east[at]!, north[at]!));
      }
    }
    return parts;
  }

  function sampleOf(paint: Paint, shape: number): Sample {
    if (!samples.has(paint)) {
      const dashes = paint.dashes?.map((length) => length * perUnit);
      // As in CAD, a pattern too fine to see is a solid line.
      const visible = dashes && dashes.reduce((sum, length) => sum + length, 0) > 0.5;
      samples.set(
        paint,
        SHAPES.map((each) => ({ shape: each, paint, dashes: visible ? dashes : undefined, count: 0 })),
      );
    }
    return samples.get(paint)![shape]!;
  }

  function label(row: number, paint: Paint, at: XY | null, clearance: number): void {
    const text = at && layer.labelOf?.(row);
    if (text) labels.push({ text, at, clearance, colour: `#000000${paint.colour.slice(7)}` });
  }

  /** Whether any of it is within the frame. */
  function draw(row: number, sample: Sample, parts: XY[][]): boolean {
    const { shape, paint } = sample;
    const look = lookAt(table, row);
    if (shape === "text") {
      const [at, top] = parts.flat() as [XY, XY?];
      const up: XY = top ? [top[0] - at[0], top[1] - at[1]] : [0, -2];
      const text = textAt(table.names, row);
      const reach = Math.hypot(...up) * 2 * text.length * (look.widthFactor ?? 1);
      if (isWithin(at, [box[0] - reach, box[1] - reach, box[2] + reach, box[3] + reach])) {
        sheet.texts.push({ text, at, up, colour: paint.colour, look });
      }
      return isWithin(at, box);
    }
    if (shape === "point") {
      const spots = (parts.length > 1 ? parts.flat() : parts[0]!).filter((at) => isWithin(at, box));
      for (const [x, y] of spots) {
        const blot = Math.round(x / SAME_SPOT) * 16_384 + Math.round(y / SAME_SPOT);
        if (blots.get(blot) === paint) continue;
        blots.set(blot, paint);
        drawMark(pen, paint, [x, y]);
        room.take([x - paint.reach, y - paint.reach, x + paint.reach, y + paint.reach]);
      }
      label(row, paint, spots[0] ?? null, paint.reach);
      return spots.length > 0;
    }
    const rings = shape === "area" ? parts.map((ring) => clipPolygon(ring, box)).filter((ring) => ring.length > 2) : [];
    if (rings.length > 0 && look.image) {
      if (!pen.picture(look.image, parts[0]!, layer.opacity)) tally.picturesLeftOut++;
      return true;
    }
    if (paint.fill) pen.paths(rings, { fill: paint.fill });
    const lines = parts.flatMap((part) => clipPolyline(part, outer));
    if (paint.outlined) pen.paths(lines, outlineOf(sample));
    const seen = lines.flatMap((line) => clipPolyline(line, box));
    if (paint.outlined) for (const line of seen) sheet.linework.trace(line);
    if (layer.labelOf)
      label(row, paint, shape === "area" ? insideOf(rings) : middleOf(seen), shape === "area" ? 0 : 0.3);
    return seen.length > 0 || (rings.length > 0 && Boolean(paint.fill));
  }

  for (let row = 0; row < table.count; row++) {
    const paint = layer.paintOf(row);
    const parts = paint ? partsOf(row) : [];
    if (!paint || parts.length === 0) continue;
    const sample = sampleOf(paint, table.shapes[row]!);
    if (!draw(row, sample, parts)) continue;
    tally.features++;
    sample.count++;
  }
  return { samples: [...samples.values()].flat().filter(({ count }) => count > 0), labels };
}
