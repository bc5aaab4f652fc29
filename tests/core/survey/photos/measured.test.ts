import { expect, it } from "vitest";
import { systemByCode } from "#core/geodesy/catalogue.ts";
import { WGS84 } from "#core/geodesy/known-systems.ts";
import { doubtsIn, measuredFeature, measuredIn, resultOf, resultSystemOf } from "#core/survey/photos/measured.ts";
import { gridOfTask } from "#core/survey/photos/task.ts";
import { tableOf } from "#tests/core/survey/support.ts";

const GNSS = { ...WGS84, height: { kind: "ellipsoidal", datum: null } };
const FIX = { point: [0, 3_362_400, 25], sigma: [0.03, 0.04, 0.1], angle: 20, residuals: [], suspect: null, notes: [] };

it("brings a point from a task's own meridian into the project's grid, and never calls its height what it is not", () => {
  const project = { ...systemByCode(4547), height: { kind: "orthometric", datum: "1985" } };
  const system = resultSystemOf(GNSS, project);
  expect([system.epsg, system.height.kind]).toEqual([4547, "ellipsoidal"]);
  // That grid is the same projection about 114°, with 500 km added.
  expect(resultOf(FIX, gridOfTask({ meridian: 114 }, GNSS), system)).toMatchObject({
    east: expect.closeTo(500_000, 3),
    north: expect.closeTo(3_362_400, 3),
    height: 25,
    sigmaPlan: 0.05,
  });
});

it("doubts a rough point, and keeps the surface of one that has a single mark", () => {
  const [grid, surface] = [{ system: systemByCode(4547) }, { id: "1", name: "DSM" }];
  const results = [FIX, { ...FIX, sigma: [0.03, 0.04, 0.3] }].map((fix) =>
    resultOf({ ...fix, surface }, grid, grid.system),
  );
  expect(results.map(doubtsIn)).toMatchObject([[], [{ code: "photos.rough" }]]);
  const { attributes } = measuredFeature(
    { id: 1, name: "", code: "" },
    { key: "k", stamp: "s" },
    [{ photo: "a", x: 0, y: 0 }],
    results[0],
    grid.system,
  );
  expect([attributes["Sigma height"], JSON.parse(attributes["Photo marks"]).surface]).toEqual(["", surface]);
});

it("finds a task's points among others by their marks", () => {
  const [marks, result] = [[{ photo: "航片 1.JPG", x: 1.25, y: 2 }], resultOf(FIX, { system: null }, null)];
  const features = ["ours", "other"].map((key, at) =>
    measuredFeature({ id: at + 1, name: key, code: "" }, { key, stamp: "s" }, marks, result, null),
  );
  const spoilt = { ...features[0], id: 3, attributes: { "Photo marks": "typed over" } };
  const found = measuredIn(tableOf([...features, spoilt], Object.keys(features[0].attributes)), { key: "ours" });
  expect(found).toMatchObject([{ feature: { id: 1 }, record: { stamp: "s", marks } }]);
});
