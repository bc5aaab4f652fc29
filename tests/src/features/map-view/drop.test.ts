import { expect, it } from "vitest";
import { extentOfDrop, mainLayerOf } from "#src/features/map-view/drop.ts";

const placement = { system: { kind: "projected" } };
const placed = (importId, count, footprint) => ({ projectId: "p", version: { importId, count, placement, footprint } });
const unplaced = (importId, bounds) => ({ projectId: "p", version: { importId, count: 1, placement: null, bounds } });

it("goes to a job's points and the files beside them, not to its distant base", () => {
  const design = placed("dxf", 9000, [17.85, 54.74, 17.87, 54.76]);
  const [points, base] = [
    placed("job", 367, [17.86, 54.76, 17.88, 54.79]),
    placed("job", 1, [18.42, 54.8, 18.42, 54.8]),
  ];
  const drop = [design, points, base];
  expect(mainLayerOf(drop)).toBe(points);
  expect(extentOfDrop(points, drop)).toEqual([17.85, 54.74, 17.88, 54.79]);
});

it("shows all the layers of an unplaced file, and not another file's, whose grid may be another", () => {
  const drop = [unplaced("a", [0, 0, 10, 10]), unplaced("b", [5, 5, 40, 20]), unplaced("b", [20, 0, 30, 50])];
  expect(extentOfDrop(drop[2], drop)).toEqual([5, 0, 40, 50]);
});
