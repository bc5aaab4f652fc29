import type { Spot } from "#core/survey/arcs.ts";
import type { Design } from "#core/survey/road/design.ts";
import { beside, type Element, endOf, kindOf, piecesOf, poseAlong, poseOn } from "#core/survey/road/element.ts";
import { mainPointsOf } from "#core/survey/road/main-points.ts";
import { sectionAt, SIDES } from "#core/survey/road/sections.ts";
import { clipLine } from "#core/survey/shapes/clip.ts";
import { roundStep } from "#core/survey/digits.ts";
import { crowdTest, isInView, type Labeller, pixelOf } from "#src/map/review/pixels.ts";
import type { Easel } from "#src/map/shapes/Painted.tsx";

/** From a road's own coordinates to the frame's; null where it has no place. */
export type Placer = (spot: Spot) => Spot | null;
type Pixel = [x: number, y: number];

export interface Brush extends Easel {
  pixel: (spot: Spot) => Pixel;
  label: Labeller;
  colours: Record<"ink" | "faintInk" | "halo" | "accent", string>;
}

export const ELEMENT_COLOURS = { line: "#1f7ae0", arc: "#e8590c", spiral: "#2f9e44" };
export const GROUND_COLOUR = "#a9793f";
export const FAULT_COLOUR = "#e03131";

export const pixelFinder =
  (easel: Easel, place: Placer) =>
  (spot: Spot): Pixel => {
    const placed = place(spot);
    return placed ? pixelOf(easel, placed) : [NaN, NaN];
  };

function strokeThrough({ context, screen }: Brush, pixels: Pixel[]): void {
  if (pixels.some(([x]) => Number.isNaN(x))) return;
  for (const { path } of clipLine(pixels.flat(), screen.box)) context.stroke(new Path2D(`M${path.join(" ")}`));
}

function markAt({ context }: Brush, [x, y]: Pixel, radius: number, fill: string, stroke: string): void {
  Object.assign(context, { fillStyle: fill, strokeStyle: stroke, lineWidth: 1.5 });
  context.beginPath();
  context.arc(x, y, radius, 0, 2 * Math.PI);
  context.fill();
  context.stroke();
}

/** Pixels to one of the road's units, where it starts. */
function scaleOf({ pixel }: Brush, spot: Spot): number {
  const [[x, y], [nextX, nextY]] = [pixel(spot), pixel({ ...spot, north: spot.north + 1 })];
  return Math.hypot(nextX - x, nextY - y);
}

/** The parts of an element that may be in view, each too short or too flat to show its curve. */
function* partsInView(brush: Brush, element: Element, scale: number, margin: number): Generator<Element> {
  const [x, y] = brush.pixel(poseOn(element, element.length / 2));
  const [left, top, right, bottom] = brush.screen.box;
  const pixels = element.length * scale;
  if (!(Math.hypot(Math.max(left - x, x - right, 0), Math.max(top - y, y - bottom, 0)) <= pixels * 0.51 + margin))
    return;
  const bulge = (Math.max(Math.abs(element.curvature), Math.abs(element.endCurvature)) * element.length * pixels) / 8;
  if (pixels < 60 && bulge < 0.15) yield element;
  else
    for (const half of piecesOf(element, element.length / 1.99, Infinity))
      yield* partsInView(brush, half, scale, margin);
}

function paintEdges(brush: Brush, { sections }: Design, parts: Element[]): void {
  Object.assign(brush.context, { strokeStyle: brush.colours.faintInk, lineWidth: 1 });
  for (const part of parts) {
    const ends = [sectionAt(sections, part.along + 1e-6), sectionAt(sections, part.along + part.length - 1e-6)];
    if (!ends[0] || !ends[1]) continue;
    const poses = [part, endOf(part)];
    for (const side of SIDES) {
      const sign = side === "left" ? -1 : 1;
      strokeThrough(
        brush,
        poses.map((pose, at) => brush.pixel(beside(pose, sign * ends[at]![side].at(-1)!.out))),
      );
    }
  }
}

/** Ticks keep their distance on the screen, and only those of the parts in view are worked out. */
function paintStations(brush: Brush, { chainage, elements }: Design, parts: Element[], scale: number): void {
  const interval = Math.max(roundStep(60 / scale), 1);
  const labelled = roundStep(interval * 5.01);
  for (const { along: from, length } of parts) {
    for (const { value, along, stretch } of chainage.multiples(interval, from, from + length)) {
      const pose = poseAlong(elements, along);
      const isLabelled = Math.abs(value / labelled - Math.round(value / labelled)) < 1e-6;
      const across = (pixels: number) => brush.pixel(beside(pose, pixels / scale));
      Object.assign(brush.context, { strokeStyle: brush.colours.ink, lineWidth: 1 });
      strokeThrough(brush, [across(isLabelled ? -7 : -4), across(isLabelled ? 7 : 4)]);
      const [x, y] = across(14);
      if (isLabelled && isInView(brush, x, y))
        brush.label(
          chainage.write(chainage.stationIn(stretch - 1, along), { trimmed: true }),
          x,
          y,
          x < across(0)[0] - 1,
        );
    }
  }
}

/** Lines, arcs and spirals each in a colour, between their tangents. A road that cannot be staked is only dashed. */
export function* paintRoad(brush: Brush, design: Design): Generator<void, number> {
  const { context, colours, pixel, label } = brush;
  const { elements, corners, findings, blocked, road } = design;
  const first = elements[0] ?? corners[0];
  if (!first) return 0;
  const scale = scaleOf(brush, first);
  Object.assign(context, { strokeStyle: colours.faintInk, lineWidth: 1 });
  context.setLineDash([5, 4]);
  strokeThrough(brush, corners.map(pixel));
  context.setLineDash([]);

  const faulty = new Set(
    findings.flatMap(({ table, row, level }) => (table === road.plan.method && level === "error" ? row : [])),
  );
  const parts: Element[] = [];
  for (const [nth, element] of elements.entries()) {
    const own = [...partsInView(brush, element, scale, 40 * scale)];
    const colour = faulty.has(element.row)
      ? FAULT_COLOUR
      : blocked
        ? colours.faintInk
        : ELEMENT_COLOURS[kindOf(element)];
    Object.assign(context, { strokeStyle: colour, lineWidth: blocked ? 1.5 : 3, lineCap: "round" });
    for (const part of own) strokeThrough(brush, [pixel(part), pixel(endOf(part))]);
    parts.push(...own);
    if (nth % 100 === 99) yield;
  }
  context.lineCap = "butt";

  for (const corner of corners) {
    const [x, y] = pixel(corner);
    if (!isInView(brush, x, y)) continue;
    markAt(
      brush,
      [x, y],
      faulty.has(corner.row) ? 9 : 3,
      colours.halo,
      faulty.has(corner.row) ? FAULT_COLOUR : colours.faintInk,
    );
    if (corner.name) label(corner.name, x + 10, y - 12);
  }
  if (blocked) return elements.length + corners.length;

  if (scale > 0.4) paintEdges(brush, design, parts);
  paintStations(brush, design, parts, scale);
  const hasRoom = crowdTest(6);
  for (const { name, along } of mainPointsOf(design)) {
    const pose = poseAlong(elements, along);
    const [[x, y], [labelX, labelY]] = [pixel(pose), pixel(beside(pose, -13 / scale))];
    if (!isInView(brush, x, y) || !hasRoom(x, y)) continue;
    markAt(brush, [x, y], 3, colours.halo, colours.ink);
    // An end that is a point of intersection has its own name already.
    if (!(along === 0 ? corners[0] : along === design.length ? corners.at(-1) : undefined)?.name)
      label(name, labelX, labelY, labelX < x - 1);
  }
  return elements.length;
}
