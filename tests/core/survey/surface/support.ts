import fc from "fast-check";
import { expect } from "vitest";
import { Region } from "#core/survey/surface/region.ts";
import { levelerOf } from "#core/survey/surface/tin.ts";
import { triangulate } from "#core/survey/surface/triangulate.ts";

/** Places are written as x and y from here, so that every test runs on numbers of a national grid's size. */
export const [EAST, NORTH] = [38_528_400, 3_375_600];

export const spot = ([x, y, height]: number[]) => ({ east: EAST + x, north: NORTH + y, height });
export const line = (...places: number[][]) => places.map(spot);
const ring = (...places: number[][]) => line(...places, places[0]);

export const columnsOf = (places: number[][]) => ({
  east: Float64Array.from(places, ([x]) => EAST + x),
  north: Float64Array.from(places, ([, y]) => NORTH + y),
  height: Float64Array.from(places, (place) => place[2]),
});

export const tinOf = (places: number[][]) => triangulate(columnsOf(places)).tin;
export const levelIn = (tin, x: number, y: number) => levelerOf(tin)(spot([x, y]));

export const box = (west: number, south: number, east: number, north: number) => [
  [west, south],
  [east, south],
  [east, north],
  [west, north],
];

/** An outer ring, and its holes. */
export const area = (name: string, ...rings: number[][][]) => ({ name, parts: [rings.map((each) => ring(...each))] });
export const region = (...rings: number[][][]) => new Region(area("A", ...rings));

/** A point at every `step` of a square from zero to `side`. */
export function grid(side: number, step: number, heightAt: (x: number, y: number) => number) {
  const marks = Array.from({ length: side / step + 1 }, (_, nth) => nth * step);
  return marks.flatMap((y) => marks.map((x) => [x, y, heightAt(x, y)]));
}

/** 20 by 20 at a height of 10, and 6 high. */
export const PYRAMID = [...box(0, 0, 20, 20).map(([x, y]) => [x, y, 10]), [10, 10, 16]];

export const near = (values: object, places = 6) =>
  Object.fromEntries(Object.entries(values).map(([key, value]) => [key, expect.closeTo(value, places)]));

export const refusal = (code: string) => expect.objectContaining({ code: `terrain.${code}` });

const upTo = (most: number) => fc.noBias(fc.integer({ min: 0, max: most * 1000 })).map((value) => value / 1000);
export const anyPlace = fc.tuple(upTo(100), upTo(100), upTo(10));

/** Rough ground that covers the square from 0 to 100. */
export const anyGround = fc
  .array(anyPlace, { minLength: 4, maxLength: 60, size: "max" })
  .map((places) => [...box(0, 0, 100, 100).map((corner, at) => [...corner, places[at][2]]), ...places]);

/** A star within that square, which never crosses itself. */
export const anyRing = fc.array(upTo(40), { minLength: 3, maxLength: 12 }).map((radii) =>
  radii.map((radius, at) => {
    const angle = (2 * Math.PI * at) / radii.length;
    return [50 + (5 + radius) * Math.cos(angle), 50 + (5 + radius) * Math.sin(angle)];
  }),
);

export const shoelace = (corners: number[][]) =>
  Math.abs(corners.reduce((sum, [x, y], at) => sum + x * corners.at(at - 1)[1] - y * corners.at(at - 1)[0], 0)) / 2;

export const SEEDED = { seed: 7, numRuns: 60 };
