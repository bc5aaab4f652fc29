import { expect, it } from "vitest";
import { earthworkTable, slopeStakes } from "#core/formats/reports/earthwork-table.ts";
import { corridorOf } from "#core/survey/road/corridor.ts";
import { crossSectionAt, earthworkOf } from "#core/survey/road/earthwork.ts";
import { levelerOf } from "#core/survey/surface/tin.ts";
import { triangulate } from "#core/survey/surface/triangulate.ts";
import { volumeOf } from "#core/survey/surface/volume.ts";
import { near } from "#tests/core/survey/surface/support.ts";
import { withProfile } from "./support.ts";

/** Level at 100 and 10 wide, with fill at 1:2 and cut at 1:1. */
const roadOf = (template = {}, slope = 0) =>
  withProfile(
    [
      { station: 0, elevation: 100 },
      { station: 1000, elevation: 100 },
    ],
    {
      templates: [{ fill: 2, cut: 1, parts: [{ width: 5, slope }], ...template }],
    },
  );
const road = roadOf();

function groundOf(heightAt: (offset: number, station: number) => number, { left = -60, right = 60, end = 1000 } = {}) {
  const corners = [0, end].flatMap((station) => [left, right].map((offset) => [offset, station]));
  return triangulate({
    north: Float64Array.from(corners, ([, station]) => 1000 + station),
    east: Float64Array.from(corners, ([offset]) => 5000 + offset),
    height: Float64Array.from(corners, ([offset, station]) => heightAt(offset, station)),
  }).tin;
}
const stake = (kind, offset, height) => ({ kind, ...near({ offset, height, east: 5000 + offset, north: 1100 }, 5) });

it.each([
  ["a bank", () => 98, 0, [0, 28], stake("fill", -9, 98), stake("fill", 9, 98)],
  ["a cutting", () => 103, 0, [39, 0], stake("cut", -8, 103), stake("cut", 8, 103)],
  ["a cutting below the pavement", () => 103, 0.5, [47.25, 0], stake("cut", -8.5, 103), stake("cut", 8.5, 103)],
  // x/4 = x - 5 on the right, and x/4 = (x - 5)/2 on the left. Each is a triangle on half the road's width.
  ["a hillside", (x) => 100 + x / 4, 0, [25 / 6, 6.25], stake("fill", -10, 97.5), stake("cut", 20 / 3, 100 + 5 / 3)],
])("finds the stakes and the areas of %s", (_, heightAt, depth, [cutArea, fillArea], left, right) => {
  expect(crossSectionAt(road, groundOf(heightAt), 100, depth)).toMatchObject({
    ...near({ cutArea, fillArea }, 5),
    stakes: { left, right },
  });
});

it("follows the crossfall, and ends in a wall where the template has no slope", () => {
  const section = crossSectionAt(
    roadOf({ fill: undefined }, -2),
    groundOf(() => 98),
    100,
  );
  expect(section).toMatchObject({ ...near({ fillArea: 19.5 }), stakes: { right: stake("fill", 5, 98) } });
});

it.each([
  ["the ground ends", groundOf(() => 98, { right: 8 })],
  ["the ground falls faster than the slope", groundOf((x) => 99 - 0.6 * x)],
])("gives no area, and no stake on that side, where %s", (_, ground) => {
  const { stakes, cutArea, fillArea, formation } = crossSectionAt(road, ground, 100);
  expect([Object.keys(stakes), cutArea, fillArea, formation]).toEqual([["left"], NaN, NaN, null]);
});

it("sums mean end areas, and counts the length that has no ground", () => {
  // Depths of 2, 1 and 0 in fill, then 1 and 2 in cut: 28, 12, 0, 11 and 24.
  const ground = groundOf((_, station) => 98 + station / 100, { end: 450 });
  const { rows, ...total } = earthworkOf(road, ground, { interval: 100, to: { value: 600 } });
  expect(total).toEqual(near({ fill: 2000 + 600, cut: 550 + 1750, unknown: 200 }, 3));

  const { data } = earthworkTable(road, rows, 0, (key) => key);
  expect(data.map((row) => row.slice(0, 6).join(" ").trim())).toEqual([
    "0+000.000 0.000 28.000 0.00 0.00 0.00",
    "0+100.000 0.000 12.000 0.00 2000.00 -2000.00",
    "0+200.000 0.000 0.000 0.00 600.00 -2600.00",
    "0+300.000 11.000 0.000 550.00 0.00 -2050.00",
    "0+400.000 24.000 0.000 1750.00 0.00 -300.00",
    "0+500.000     -300.00",
    "0+600.000     -300.00",
  ]);
  expect(slopeStakes(road, rows).slice(2, 4)).toMatchObject([
    { name: "0+100L7", code: "FILL", vertices: [near({ north: 1100, east: 4993, height: 99 })] },
    { name: "0+100R7", code: "FILL", vertices: [near({ north: 1100, east: 5007, height: 99 })] },
  ]);
});

it("makes a road's surface out to its last part", () => {
  const { tin, centre } = corridorOf(roadOf({}, -2));
  expect(centre.at(-1)).toEqual(near({ north: 2000, east: 5000, height: 100 }));
  expect(volumeOf(tin, 100)).toMatchObject(near({ area: 10_000, fill: 500 }, 4));
  expect(levelerOf(tin)({ north: 1333, east: 4996 })).toBeCloseTo(99.92, 6);
});
