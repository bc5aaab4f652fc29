import type { Triple } from "#core/survey/bulk/manifest.ts";
import { along, type Camera, dot, type Pixel, pixelOf, rayOf } from "./camera.ts";
import { epipolarCurve, likelyLength } from "./epipolar.ts";
import { type Grey, greyAt, type Pyramid, toLevel } from "./grey.ts";
import { poseSwaysOf, type Sighting } from "./intersect.ts";

/** A patch reaches this many pixels each way from its middle. */
const REACH = 10;
const SIDE = 2 * REACH + 1;
/** In grey levels. A patch with less is blank, and matches noise. */
const LEAST_CONTRAST = 1.5;
const [CANDIDATES, LEAST_SCORE, LEAST_LEAD] = [12, 0.65, 0.06];
const WIDEST_BAND = 40;

/** From steps right and down in the other photo to steps in the marked one: x by x, x by y, y by x, y by y. */
type Warp = [number, number, number, number];

/** How the marked photo would have to be stretched, if the thing lay that far off on a plane with that normal. */
function warpOf({ camera, pixel: [x, y] }: Sighting, other: Camera, length: number, normal: Triple): Warp | null {
  const height = length * dot(rayOf(camera, [x, y]), normal);
  const [middle, right, down] = (
    [
      [x, y],
      [x + 1, y],
      [x, y + 1],
    ] as Pixel[]
  ).map((pixel) => {
    const ray = rayOf(camera, pixel);
    return pixelOf(other, along(camera.position, ray, height / dot(ray, normal)));
  });
  if (!middle || !right || !down) return null;
  const [a, b, c, d] = [right[0] - middle[0], down[0] - middle[0], right[1] - middle[1], down[1] - middle[1]];
  const area = a * d - b * c;
  // A negative area is the plane seen from its back.
  return area > 0.04 && area < 25 ? [d / area, -b / area, -c / area, a / area] : null;
}

/** Level ground, a wall that faces both cameras, and what lies between. */
function normalsOf({ camera, pixel }: Sighting, other: Camera, length: number): Triple[] {
  const ray = rayOf(camera, pixel);
  const second = along(along(camera.position, ray, length), other.position, -1);
  const [x, y, z] = along(ray, second, 1 / Math.hypot(...second));
  return [
    [0, 0, 1],
    [x, y, z],
    [x, y, 0],
  ];
}

/** With a mean of zero and a length of one. Null where it is blank. `level` is that of the other photo. */
function patchOf(pyramid: Pyramid, pixel: Pixel, [a, b, c, d]: Warp, level: number): Float32Array | null {
  const own = Math.min(Math.max(level + Math.round(Math.log2(a * d - b * c) / 2), 0), pyramid.length - 1);
  const [[x, y], step] = [toLevel(pixel, own), 2 ** (level - own)];
  const patch = new Float32Array(SIDE * SIDE).map((_, at) => {
    const [right, down] = [step * ((at % SIDE) - REACH), step * (Math.floor(at / SIDE) - REACH)];
    return greyAt(pyramid[own]!, x + a * right + b * down, y + c * right + d * down);
  });
  const mean = patch.reduce((sum, value) => sum + value) / patch.length;
  const size = Math.sqrt(patch.reduce((sum, value) => sum + (value - mean) ** 2, 0));
  return size > LEAST_CONTRAST * SIDE ? patch.map((value) => (value - mean) / size) : null;
}

/** The correlation, from -1 to 1, of a patch with the picture about a whole pixel. */
function scoreAt({ width, height, data }: Grey, patch: Float32Array, x: number, y: number): number {
  if (x < REACH || y < REACH || x >= width - REACH || y >= height - REACH) return -1;
  let sum = 0;
  let squares = 0;
  let product = 0;
  for (let row = y - REACH, nth = 0; row <= y + REACH; row++) {
    for (let at = row * width + x - REACH, end = at + SIDE; at < end; at++) {
      sum += data[at]!;
      squares += data[at]! * data[at]!;
      product += data[at]! * patch[nth++]!;
    }
  }
  return product / Math.sqrt(Math.max(squares - (sum * sum) / (SIDE * SIDE), 1));
}

interface Candidate {
  pixel: Pixel;
  length: number;
  score: number;
}

/** The best few places along the curve, at the coarsest level, as far to either side as the poses leave open. */
function candidatesOf(
  sighting: Sighting,
  source: Pyramid,
  other: Camera,
  target: Pyramid,
  [near, far]: [number, number],
) {
  const level = target.length - 1;
  const [grey, ray, found] = [target[level]!, rayOf(sighting.camera, sighting.pixel), [] as Candidate[]];
  const tried = new Uint8Array(grey.data.length);
  let last: Pixel = [Infinity, Infinity];
  for (const { length, pixel } of epipolarCurve(sighting, other, 3000)) {
    const [x, y] = toLevel(pixel, level).map(Math.round) as Pixel;
    if (length < near || length > far || Math.hypot(x - last[0], y - last[1]) < 3) continue;
    last = [x, y];
    const point = along(sighting.camera.position, ray, length);
    const sway = Math.hypot(...[sighting.camera, other].flatMap((camera) => poseSwaysOf(camera, point).flat()));
    const band = Math.min(Math.ceil(3 + (2 * sway) / 2 ** level), WIDEST_BAND);
    for (const [nth, normal] of normalsOf(sighting, other, length).entries()) {
      const warp = warpOf(sighting, other, length, normal);
      const patch = warp && patchOf(source, sighting.pixel, warp, level);
      for (let row = Math.max(y - band, 0); patch && row <= Math.min(y + band, grey.height - 1); row++) {
        for (let column = Math.max(x - band, 0); column <= Math.min(x + band, grey.width - 1); column++) {
          if (tried[row * grey.width + column]! & (1 << nth)) continue;
          tried[row * grey.width + column]! |= 1 << nth;
          const score = scoreAt(grey, patch, column, row);
          if (score > 0.4) found.push({ pixel: [column, row], length, score });
        }
      }
    }
  }
  const best: Candidate[] = [];
  for (const each of found.sort((a, b) => b.score - a.score)) {
    if (best.every(({ pixel }) => Math.hypot(pixel[0] - each.pixel[0], pixel[1] - each.pixel[1]) > 4)) best.push(each);
    if (best.length === CANDIDATES) break;
  }
  return best;
}

/** Follows a candidate down to the full size, and to a fraction of a pixel. Its score is the mean over the levels. */
function refined(start: Pixel, patchAt: (level: number) => Float32Array | null, target: Pyramid) {
  let [pixel, total] = [toLevel(start, 1 - target.length), 0];
  for (let level = target.length - 1; level >= 0; level--) {
    const patch = patchAt(level);
    if (!patch) continue;
    const [middleX, middleY] = toLevel(pixel, level).map(Math.round) as Pixel;
    const score = (x: number, y: number) => scoreAt(target[level]!, patch, x, y);
    const around = Array.from({ length: 25 }, (_, at): Pixel => [
      middleX + (at % 5) - 2,
      middleY + Math.floor(at / 5) - 2,
    ]);
    const scores = around.map((each) => score(...each));
    const peak = Math.max(...scores);
    const [x, y] = around[scores.indexOf(peak)]!;
    // The top of a parabola through three scores.
    const past = (before: number, after: number) =>
      Math.min(Math.max((after - before) / (2 * (2 * peak - before - after)) || 0, -0.5), 0.5);
    pixel = toLevel([x + past(score(x - 1, y), score(x + 1, y)), y + past(score(x, y - 1), score(x, y + 1))], -level);
    total += peak;
  }
  return { pixel, score: total / target.length };
}

/**
 * Where another photo shows what was marked. Null where nothing is like it, or where two places are nearly as like.
 * `length` is how far off it is already known to be.
 */
export function matchIn(
  sighting: Sighting,
  source: Pyramid,
  other: Camera,
  target: Pyramid,
  length?: number,
): Pixel | null {
  const likely = likelyLength(sighting);
  const lengths: [number, number] = length
    ? [0.93 * length, 1.07 * length]
    : likely
      ? [0.3 * likely, 3 * likely]
      : [0, Infinity];
  const matches = candidatesOf(sighting, source, other, target, lengths).flatMap((candidate) =>
    normalsOf(sighting, other, candidate.length).flatMap((normal) => {
      const warp = warpOf(sighting, other, candidate.length, normal);
      return warp ? refined(candidate.pixel, (level) => patchOf(source, sighting.pixel, warp, level), target) : [];
    }),
  );
  const [best] = matches.sort((a, b) => b.score - a.score);
  if (!best || best.score < LEAST_SCORE) return null;
  const apart = 2 ** (target.length + 1);
  const rival = matches.find(({ pixel }) => Math.hypot(pixel[0] - best.pixel[0], pixel[1] - best.pixel[1]) > apart);
  return rival && best.score - rival.score < LEAST_LEAD ? null : best.pixel;
}
