import { wrapDegrees } from "#core/geodesy/projection.ts";
import { RADIANS_PER_DEGREE } from "#core/geodesy/units.ts";
import type { Fence } from "#core/survey/crews/fence.ts";
import { isJoined, isPlaced, type Place, type Placed, type Position } from "#core/survey/crews/position.ts";
import { QUALITY_MARKS } from "#core/survey/quality/marks.ts";
import type { Solution } from "#core/survey/quality/solution.ts";
import { metresPerPixel } from "#src/map/frame.ts";
import type { usePalette } from "#src/map/palette.ts";
import { isInView, labellerOf, pixelOf } from "#src/map/review/pixels.ts";
import type { Easel } from "#src/map/shapes/Painted.tsx";

export interface DeviceMark {
  id: string;
  label: string;
  /** Neither is known to a replay before the track begins. */
  at?: Place;
  last?: Position;
  isStale: boolean;
  isChosen: boolean;
  track: Position[];
  /** How much of the track is past. The rest is faint. */
  past: number;
}

export interface CrewPicture {
  /** Fades the layers, among whose points a device would be lost. */
  isVeiled: boolean;
  devices: DeviceMark[];
  fences: { label: string; fence: Fence; isForbidden: boolean; isOff: boolean }[];
  records: (Place & { isOpen: boolean; isChosen: boolean })[];
  own: { position: Placed; target: Place | null } | null;
}

type Palette = ReturnType<typeof usePalette>;
type Pixel = [x: number, y: number];

export const MARK_PIXELS = 10;
const [ALARM, FADED] = ["#e03131", "#868e96"];
/** In metres a second. Slower than this, a receiver's heading is noise. */
const MOVING = 0.3;

/** On the copy of the world that is in view. */
export function pixelAt(easel: Easel, { latitude, longitude }: Place): Pixel {
  const [middle] = easel.view.centre;
  return pixelOf(easel, { north: latitude, east: middle + wrapDegrees(longitude - middle) });
}

function draw(
  { context }: Easel,
  path: Path2D,
  look: { fill?: string; stroke?: string; width?: number; alpha?: number; dash?: number[] },
) {
  context.save();
  Object.assign(context, {
    globalAlpha: look.alpha ?? 1,
    lineWidth: look.width ?? 2,
    fillStyle: look.fill,
    strokeStyle: look.stroke,
  });
  context.setLineDash(look.dash ?? []);
  if (look.fill) context.fill(path);
  if (look.stroke) context.stroke(path);
  context.restore();
}

function disc([x, y]: Pixel, radius: number): Path2D {
  const path = new Path2D();
  path.arc(x, y, radius, 0, 2 * Math.PI);
  return path;
}

/** Dashes along a line far longer than the screen would stall the canvas. */
const dashesFor = (pixels: Pixel[]) => (pixels.every(([x, y]) => Math.hypot(x, y) < 50_000) ? [8, 5] : []);

/** Each stretch has the colour of the solution with which it was reached. */
function paintTrack(
  easel: Easel,
  track: Position[],
  [from, to]: [number, number],
  look: { width: number; alpha: number },
): void {
  const paths = new Map<Solution, Path2D>();
  let [pen, inked]: [Pixel | undefined, Solution | undefined] = [undefined, undefined];
  for (let at = Math.max(from, 0); at < to; at++) {
    const position = track[at]!;
    const pixel = isPlaced(position) ? pixelAt(easel, position) : undefined;
    if (!pixel || !pen || !isJoined(track[at - 1]!, position)) [pen, inked] = [pixel, undefined];
    else if (Math.hypot(pixel[0] - pen[0], pixel[1] - pen[1]) >= 1.5) {
      const path = paths.get(position.solution) ?? paths.set(position.solution, new Path2D()).get(position.solution)!;
      if (inked !== position.solution) path.moveTo(...pen);
      path.lineTo(...pixel);
      [pen, inked] = [pixel, position.solution];
    }
  }
  for (const [solution, path] of paths) draw(easel, path, { stroke: QUALITY_MARKS[solution].colour, ...look });
}

function paintDevice(easel: Easel, { last, isStale, isChosen }: DeviceMark, [x, y]: Pixel, palette: Palette): void {
  const { shape, colour: own } = QUALITY_MARKS[last!.solution];
  const [colour, edge] = [isStale ? FADED : own, isStale ? FADED : palette.mark];
  if (isChosen) draw(easel, disc([x, y], MARK_PIXELS + 7), { fill: palette.accent, alpha: 0.3 });
  if (last?.heading !== undefined && !isStale && (last.speed ?? Infinity) > MOVING) {
    const turn = (last.heading - easel.view.bearing) * RADIANS_PER_DEGREE;
    const corner = (by: number, radius: number) =>
      [x + radius * Math.sin(turn + by), y - radius * Math.cos(turn + by)].join(" ");
    draw(
      easel,
      new Path2D(`M${corner(-0.7, MARK_PIXELS)}L${corner(0, MARK_PIXELS + 9)}L${corner(0.7, MARK_PIXELS)}Z`),
      { fill: edge },
    );
  }
  draw(easel, disc([x, y], MARK_PIXELS), { fill: palette.halo, stroke: edge, width: 1.5 });
  if (shape === "disc") draw(easel, disc([x, y], 6), { fill: colour });
  else
    draw(easel, shape === "ring" ? disc([x, y], 5) : new Path2D(`M${x - 4} ${y - 4}l8 8m0-8l-8 8`), {
      stroke: colour,
      width: 2.5,
    });
}

function paintOwn(
  easel: Easel,
  { position, target }: NonNullable<CrewPicture["own"]>,
  { accent, halo }: Palette,
): void {
  const pixel = pixelAt(easel, position);
  const radius = (position.accuracy ?? 0) / metresPerPixel(easel.frame, easel.view.zoom, position.latitude);
  draw(easel, disc(pixel, Math.min(radius, 10_000)), { fill: accent, alpha: 0.15 });
  const ends = target && [pixel, pixelAt(easel, target)];
  if (ends) draw(easel, new Path2D(`M${ends.join(" ")}`), { stroke: accent, dash: dashesFor(ends) });
  draw(easel, disc(pixel, 6), { fill: accent, stroke: halo });
}

export function paintCrews(
  easel: Easel,
  { isVeiled, devices, fences, records, own }: CrewPicture,
  palette: Palette,
): void {
  const [left, top, right, bottom] = easel.screen.box;
  if (isVeiled)
    draw(easel, new Path2D(`M${left} ${top}H${right}V${bottom}H${left}Z`), { fill: palette.land, alpha: 0.6 });
  const names: [string, Pixel][] = [];
  for (const { label, fence, isForbidden, isOff } of fences) {
    const pixels = fence.map(([longitude, latitude]) => pixelAt(easel, { longitude, latitude }));
    const [path, colour] = [new Path2D(`M${pixels.join(" ")}Z`), isOff ? FADED : isForbidden ? ALARM : palette.accent];
    draw(easel, path, { fill: colour, alpha: isForbidden ? 0.1 : 0.04 });
    draw(easel, path, { stroke: colour, dash: dashesFor(pixels) });
    const [x, y] = pixels.reduce((top, pixel) => (pixel[1] + pixel[0] / 100 < top[1] + top[0] / 100 ? pixel : top));
    if (pixels.some(([other]) => Math.abs(other - x) > 30)) names.push([label, [x, y - 10]]);
  }
  for (const { track, past, isChosen } of devices) {
    paintTrack(easel, track, [past - 1, track.length], { width: 1.5, alpha: 0.3 });
    paintTrack(easel, track, [0, past], isChosen ? { width: 3, alpha: 1 } : { width: 2, alpha: 0.8 });
  }
  for (const { isOpen, isChosen, ...place } of records.toReversed()) {
    const [x, y] = pixelAt(easel, place);
    if (isChosen) draw(easel, disc([x, y], 18), { fill: palette.accent, alpha: 0.3 });
    draw(easel, new Path2D(`M${x} ${y - 11}l10 18h-20z`), {
      fill: isOpen ? ALARM : FADED,
      stroke: palette.halo,
      width: 1.5,
    });
    draw(easel, new Path2D(`M${x} ${y - 5}v6m0 2v2`), { stroke: "#ffffff" });
  }

  const shown = devices
    .flatMap((device) => (device.at ? { device, pixel: pixelAt(easel, device.at) } : []))
    .filter(({ pixel }) => isInView(easel, ...pixel))
    .sort((a, b) => Number(a.device.isChosen) - Number(b.device.isChosen));
  for (const { device, pixel } of shown) paintDevice(easel, device, pixel, palette);
  if (own) paintOwn(easel, own, palette);
  const write = labellerOf(easel, palette);
  for (const { device, pixel } of shown.toReversed())
    write(device.label, pixel[0] + MARK_PIXELS + 8, pixel[1] - MARK_PIXELS);
  for (const [label, pixel] of names) write(label, ...pixel);
}
