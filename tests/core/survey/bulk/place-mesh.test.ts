import { expect, it } from "vitest";
import { applied } from "#core/survey/bulk/matrix.ts";
import { byOrigin, byPairs } from "#core/survey/bulk/place-mesh.ts";
import { refusal } from "#tests/core/survey/surface/support.ts";

const about = (values: number[]) => values.map((value) => expect.closeTo(value, 6));
const paired = (place, ...points) => points.map((from) => ({ from, to: place(from) }));

it("turns a model's north clockwise to the azimuth, about its origin", () => {
  const matrix = byOrigin([528_400, 3_375_600, 20], 30, 2);
  expect(applied(matrix, [0, 10, 1])).toEqual(about([528_410, 3_375_600 + 10 * Math.sqrt(3), 22]));
  expect(applied(matrix, [10, 0, 0])).toEqual(about([528_400 + 10 * Math.sqrt(3), 3_375_590, 20]));
});

it("keeps a model level on two pairs", () => {
  const place = ([x, y, z]) => [38_528_400 + 0.3 * x - 0.4 * y, 3_375_600 + 0.4 * x + 0.3 * y, 20 + z / 2];
  const { matrix, scale, residuals } = byPairs(paired(place, [1, 2, 3], [40, -7, 5]));
  expect([scale, ...residuals, ...applied(matrix, [-9, 30, 12])]).toEqual(about([0.5, 0, 0, ...place([-9, 30, 12])]));
});

it("stands up a model in millimetres with Y up on three pairs, and never mirrors it", () => {
  const place = ([x, y, z]) => [528_400 + x / 1000, 3_375_600 - z / 1000, 20 + y / 1000];
  const { matrix } = byPairs(paired(place, [0, 0, 0], [9000, 0, 0], [0, 0, 4000]));
  expect(applied(matrix, [1000, 3000, 2000])).toEqual(about([528_401, 3_375_598, 23]));
  const mirrored = byPairs(paired(([x, y, z]) => [y, x, z], [0, 0, 0], [9, 0, 0], [0, 9, 0], [0, 0, 9]));
  expect(Math.max(...mirrored.residuals)).toBeGreaterThan(1);
});

it("leaves what no turn or scale explains as residuals", () => {
  const saddle = ([x, y]) => [x, y, (x * y) / 1000];
  const { scale, residuals } = byPairs(paired(saddle, [5, 5, 0], [-5, 5, 0], [-5, -5, 0], [5, -5, 0]));
  expect([scale, ...residuals]).toEqual(about([1, 0.025, 0.025, 0.025, 0.025]));
});

it.each([
  ["one pair", [[1, 1, 1]]],
  [
    "two above each other",
    [
      [1, 1, 1],
      [1, 1, 5],
    ],
  ],
  [
    "three in a line",
    [
      [0, 0, 0],
      [1, 2, 3],
      [2, 4, 6],
    ],
  ],
])("refuses %s", (_, points) => {
  expect(() => byPairs(paired((point) => point, ...points))).toThrow(refusal("pairsInLine"));
});

it("refuses two pairs that only a negative scale would fit", () => {
  expect(() => byPairs(paired(([x, y, z]) => [x, y, -z], [0, 0, 0], [1, 0, 9]))).toThrow(refusal("pairsInLine"));
});
