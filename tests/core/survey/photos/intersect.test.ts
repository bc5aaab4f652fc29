import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { pixelOf, rayOf } from "#core/survey/photos/camera.ts";
import { intersect } from "#core/survey/photos/intersect.ts";
import { meetGround } from "#core/survey/photos/on-ground.ts";
import { EAST, EXACT, nadir, NORTH, PINHOLE, refusalOf, seen } from "./cameras.ts";

const vector = (name) => JSON.parse(readFileSync(`tests/fixtures/vectors/${name}`, "utf8"));
const near = (values, digits) => values.map((value) => expect.closeTo(value, digits));
const codesOf = ({ notes }) => notes.map(({ code }) => code);

it.each(vector("photos.json").cases)("agrees with SciPy on $about", ({ file, east, north, elevation }) => {
  const { camera: lens, views } = vector(file);
  const fix = intersect(
    views.map(({ position, rotation, pixel }, at) => ({
      camera: nadir(String(at), 0, 0, 0, { lens: { ...lens, sigma: 0 }, position, rotation: rotation.flat() }),
      pixel,
    })),
  );
  expect([fix.point, fix.notes]).toEqual([near([east, north, elevation], 4), []]);
});

// The normal case of photogrammetry: a base of 20 m, 50 m up, with the point below its middle.
const pair = (more = {}) =>
  [nadir("a", -10, 0, 50, more), nadir("b", 10, 0, 50, more)].map((camera) => seen(camera, [0, 0, 0]));
const STRETCH = (Math.SQRT2 * 50) / 20;

it.each([
  ["marks", EXACT, 0.025],
  ["marks and positions", { ...EXACT, plan: 0.1 }, Math.hypot(0.025, 0.1)],
])("has the textbook uncertainty of %s", (_, sigma, onGround) => {
  const fix = intersect(pair({ sigma }));
  expect(fix.sigma).toEqual(near([onGround / Math.SQRT2, onGround / Math.SQRT2, onGround * STRETCH], 6));
  expect(fix.angle).toBeCloseTo((2 * Math.atan(10 / 50) * 180) / Math.PI, 6);
});

it("adds what an attitude, a lens and a shared datum leave open", () => {
  const heightOf = (...given) => intersect(...given).sigma[2];
  const marks = 0.025 * STRETCH;
  // A tilt moves a point by height / cos², and a longer lens deepens the scene in proportion.
  const tilt = ((0.1 * Math.PI) / 180) * 50 * (1 + 0.2 ** 2) * STRETCH;
  expect(heightOf(pair({ sigma: { ...EXACT, angle: 0.1 } }))).toBeCloseTo(Math.hypot(marks, tilt), 4);
  expect(heightOf(pair({ lens: { ...PINHOLE, sigma: 0.01 } }))).toBeCloseTo(Math.hypot(marks, 0.5), 4);
  expect(heightOf(pair(), { plan: 1, height: 3 })).toBeCloseTo(Math.hypot(marks, 3), 6);
});

it("warns of narrow rays, and refuses those that are parallel or meet behind", async () => {
  const apart = (base) => [nadir("a", 0, 0, 50), nadir("b", base, 0, 50)].map((camera) => seen(camera, [0, 0, 0]));
  expect(codesOf(intersect(apart(3)))).toEqual(["photos.raysNarrow"]);
  const [a, b] = pair();
  const refused = [
    apart(0.5),
    [
      { ...a, pixel: b.pixel },
      { ...b, pixel: a.pixel },
    ],
    [a],
    [a, { ...b, pixel: [1000, 3] }],
  ];
  expect(await Promise.all(refused.map((each) => refusalOf(() => intersect(each))))).toEqual(
    ["raysParallel", "behindCamera", "needsTwo", "markOutside"].map((code) => `photos.${code}`),
  );
});

it("names the mark that disagrees and is then no longer confident, but of two blames neither", () => {
  const four = [
    [-10, -8],
    [10, -8],
    [10, 8],
    [-10, 8],
  ].map(([east, north], at) => seen(nadir(`p${at}`, east, north, 50), [1, 2, 0]));
  const sound = intersect(four);
  four[2].pixel[0] += 30;
  const fix = intersect(four);
  expect([sound.notes, fix.suspect, fix.notes]).toMatchObject([
    [],
    2,
    [{ code: "photos.markDisagrees", params: { name: "p2" } }],
  ]);
  expect(Math.abs(fix.point[2])).toBeLessThan(3 * fix.sigma[2]);
  const two = pair();
  two[0].pixel[1] += 30;
  expect([codesOf(intersect(two)), intersect(two).suspect]).toEqual([["photos.marksDisagree"], null]);
});

it("does not bring what lies far to the side into the photo, though the lens's polynomial does", () => {
  const camera = nadir("a", 0, 0, 1, { lens: { ...PINHOLE, k1: -0.25 } });
  // 1.9 × (1 - 0.25 × 1.9²) is 0.185, well within the frame.
  expect(pixelOf(camera, [EAST + 1.9, NORTH, 0])).toBeNull();
  expect(pixelOf(camera, [EAST + 0.4, NORTH, 0])).toEqual(near([499.5 + 400 * 0.96, 399.5], 5));
  expect(rayOf(camera, [499.5 + 400 * 0.96, 399.5])).toEqual(
    near(
      [0.4, 0, -1].map((part) => part / Math.hypot(0.4, 1)),
      8,
    ),
  );
});

const ground = (heightAt) => async (spots) => spots.map(({ east, north }) => heightAt(east - EAST, north - NORTH));
const meet = (heightAt, point) => meetGround(seen(nadir("a", 0, 0, 50), point), ground(heightAt), EXACT);

it("takes one mark to a sloping surface, and to the first thing in the way", async () => {
  expect((await meet((east) => 0.5 * east, [12, 7, 6])).point).toEqual(near([EAST + 12, NORTH + 7, 6], 4));
  const roof = await meet((east) => (east > 5 && east < 15 ? 20 : 0), [20, 0, 0]);
  expect([roof.point, roof.sigma]).toEqual([near([EAST + 12, NORTH, 20], 4), near([0.015, 0.015, 0], 5)]);
});

it("refuses one mark that misses the surface, or comes at it from below", async () => {
  const surfaces = [() => NaN, () => 60, (east) => (east > 30 ? 5 : NaN)];
  expect(await Promise.all(surfaces.map((each) => refusalOf(() => meet(each, [20, 0, 0]))))).toEqual(
    ["missesGround", "underGround", "underGround"].map((code) => `photos.${code}`),
  );
});
