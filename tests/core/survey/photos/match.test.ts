import { expect, it } from "vitest";
import { facingOf } from "#core/survey/photos/draw.ts";
import { epipolarCurve, partnersOf } from "#core/survey/photos/epipolar.ts";
import { footprintOf } from "#core/survey/photos/footprint.ts";
import { pyramidOf } from "#core/survey/photos/grey.ts";
import { matchIn } from "#core/survey/photos/match.ts";
import { EAST, EXACT, nadir, NORTH, seen } from "./cameras.ts";

const WAVES = Array.from({ length: 14 }, (_, nth) => [
  1.27 ** nth * Math.cos(2.4 * nth),
  1.27 ** nth * Math.sin(2.4 * nth),
]);
const mottled = (east, north) =>
  128 + WAVES.reduce((sum, [x, y], nth) => sum + 9 * Math.sin(x * east + y * north + nth ** 2), 0);

/** Of level ground at zero. `turn` is -1 for a camera that has south at the top. */
function photoOf({ position: [east, north, height] }, greyAt, turn = 1) {
  const [colours, step] = [new Uint8Array(4 * 1000 * 800), (turn * height) / 1000];
  for (let at = 0; at < 1000 * 800; at++)
    colours.fill(
      greyAt(east - EAST + step * ((at % 1000) - 499.5), north - NORTH - step * (Math.floor(at / 1000) - 399.5)),
      4 * at,
      4 * at + 4,
    );
  return pyramidOf(1000, 800, colours);
}

const [first, THING] = [nadir("a", 0, 0, 50), [4.321, -2.345, 0]];
const [mark, source] = [seen(first, THING), photoOf(first, mottled)];
const missOf = (pixel, [x, y]) => Math.hypot(pixel[0] - x, pixel[1] - y);

it("finds a patch to a fraction of a pixel in a photo that is turned about and taken from higher up", () => {
  const other = nadir("b", 14, 5, 65, { rotation: [-1, 0, 0, 0, 1, 0, 0, 0, -1] });
  const [x, y] = seen(other, THING).pixel;
  expect(missOf(matchIn(mark, source, other, photoOf(other, mottled, -1)), [999 - x, 799 - y])).toBeLessThan(0.25);
});

it("looks as far from the curve as a pose's own doubt reaches, and no further", () => {
  const truth = nadir("b", 14, 0, 50);
  const [target, stated] = [photoOf(truth, mottled), nadir("b", 14, 1.5, 50)];
  const doubted = { ...stated, sigma: { ...EXACT, plan: 1 } };
  expect(missOf(matchIn(mark, source, doubted, target), seen(truth, THING).pixel)).toBeLessThan(0.25);
  expect(matchIn(mark, source, stated, target, 50.2)).toBeNull();
});

it.each([
  ["blank", () => 120],
  ["all alike", (east, north) => 128 + 50 * Math.sin(3 * east) * Math.sin(3 * north)],
])("proposes nothing where the ground is %s", (_, greyAt) => {
  const other = nadir("b", 14, 0, 50);
  expect(matchIn(mark, photoOf(first, greyAt), other, photoOf(other, greyAt))).toBeNull();
});

it("draws a mark's ray along the same row of a photo taken beside it, and lines up only those that see it", () => {
  const curve = epipolarCurve(mark, nadir("b", 14, 0, 50));
  expect(new Set(curve.map(({ pixel }) => pixel[1].toFixed(4)))).toEqual(new Set([mark.pixel[1].toFixed(4)]));
  const others = [nadir("close", 3, 0, 50), nadir("good", 16, 0, 50), nadir("far", 300, 0, 50), first];
  expect(partnersOf(mark, others, 50).map(({ camera }) => camera.name)).toEqual(["good", "close"]);
});

it("gives a camera's footprint and the way that it faces", () => {
  const [northWest] = footprintOf({ ...first, depth: 50 });
  expect(northWest).toEqual([EAST - 24.975, NORTH + 19.975, 0].map((value) => expect.closeTo(value, 5)));
  const eastwards = [0, 0, 1, -1, 0, 0, 0, -1, 0];
  expect([facingOf(first.rotation), facingOf(eastwards)]).toEqual([
    { azimuth: 0, pitch: -90 },
    { azimuth: 90, pitch: 0 },
  ]);
});
