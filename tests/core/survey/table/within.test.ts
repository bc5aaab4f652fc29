import { expect, test } from "vitest";
import { WGS84 } from "#core/geodesy/known-systems.ts";
import { queryRows } from "#core/survey/run-query.ts";
import { box, circle, figure, GRID, numbered, verticesOf } from "./support.ts";

function passing(features, corners, relation, system = null, space = GRID) {
  const rows = queryRows(numbered(features), { within: { vertices: verticesOf(corners), system, relation } }, space);
  return [...rows].map((row) => features[row].name);
}

test("shapes are tested against an area with a hole, and its edge counts as inside", () => {
  const features = [
    figure("point", "point", [[10, 10]]),
    figure("corner", "point", [[100, 100]]),
    figure("2 mm out", "point", [[100.002, 50]]),
    figure("in the hole", "point", [[50, 50]]),
    figure("one of two", "point", [
      [10, 10],
      [200, 10],
    ]),
    figure("text", "text", [
      [10, 99],
      [10, 105],
    ]),
    figure("through", "line", [
      [-10, 10],
      [110, 10],
    ]),
    figure("over the hole", "line", [
      [10, 50],
      [90, 50],
    ]),
    figure("along the edge", "line", [
      [0, 0],
      [100, 0],
    ]),
    figure("parts either side", "line", [
      [-10, 10],
      [-5, 10],
      [105, 10, "newPart"],
      [110, 10],
    ]),
    figure("bulging in", "arc", [
      [110, 10],
      [99, 25, "arcMiddle"],
      [110, 40],
    ]),
    figure("plot", "area", box(0, 0, 20, 20)),
    figure("neighbour", "area", box(100, 0, 200, 100)),
    figure("around all", "area", box(-10, -10, 110, 110)),
    figure("around the hole", "area", box(30, 30, 70, 70)),
    figure("the hole", "area", box(40, 40, 60, 60)),
    figure("a ring outside", "area", [...box(-20, -20, 120, 120), ...box(-10, -10, 110, 110, "newHole")]),
  ];
  const area = [...box(0, 0, 100, 100), ...box(40, 40, 60, 60, "newHole")];
  const outside = ["2 mm out", "in the hole", "parts either side", "a ring outside"];
  expect(passing(features, area, "touching")).toEqual(
    features.map(({ name }) => name).filter((name) => !outside.includes(name)),
  );
  expect(passing(features, area, "inside")).toEqual(["point", "corner", "text", "along the edge", "plot"]);
});

test("an arc of the area is followed to the millimetre, at a grid's long coordinates", () => {
  const [east, north, radius] = [38528400, 3375600, 1000];
  const around = (name, off) =>
    Array.from({ length: 97 }, (_, i) =>
      figure(name, "point", [[east + (radius + off) * Math.cos(i), north + (radius + off) * Math.sin(i)]]),
    );
  expect(passing([...around("on", 0), ...around("out", 0.001)], circle(east, north, radius), "inside")).toEqual(
    Array(97).fill("on"),
  );
});

test("an area in a grid keeps its straight sides over a layer in degrees", () => {
  const utm = { ...WGS84, kind: "projected", epsg: 32650, projection: "+proj=utm +zone=50 +ellps=WGS84" };
  // From PROJ: 450000 E, and 2 mm either side of 3400000 N. Between its corners that side bows by 100 m in degrees.
  const features = [
    figure("in", "point", [[116.47771296465, 30.73183866374]]),
    figure("out", "point", [[116.47771296445, 30.73183869983]]),
    figure("antipode", "point", [[-63.5, -30.7]]),
  ];
  expect(
    passing(features, box(400000, 3300000, 500000, 3400000), "touching", utm, { system: WGS84, geographic: true }),
  ).toEqual(["in"]);
});

test("a view across the antimeridian takes both sides of it", () => {
  const features = [179.5, -179.5, 0].map((east) => figure(String(east), "point", [[east, -17]]));
  features.push(
    figure("far side", "line", [
      [-5, -17],
      [5, -17],
    ]),
  );
  expect(passing(features, box(179, -18, 181, -16), "touching", WGS84, { system: WGS84, geographic: true })).toEqual([
    "179.5",
    "-179.5",
  ]);
});
