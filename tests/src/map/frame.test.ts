import { expect, it } from "vitest";
import { geodesicDistance } from "#core/geodesy/distance.ts";
import { EARTH, fromMap, gridFrameAround, metresPerPixel, toMap } from "#src/map/frame.ts";

it.each([0, 30.5, 55.8, -70])("has a scale that is true on the ellipsoid at latitude %d", (latitude) => {
  const degreesPerPixel = 360 / (512 * 2 ** 18);
  expect(metresPerPixel(EARTH, 18, latitude)).toBeCloseTo(
    geodesicDistance([0, latitude], [degreesPerPixel, latitude]),
    7,
  );
});

it("gives back a plain grid's numbers to a micrometre, zone prefix and all", () => {
  const frame = gridFrameAround([38_528_400, 3_375_600, 38_528_900, 3_375_900], 1);
  const [east, north] = fromMap(frame, toMap(frame, [38_528_411.378, 3_375_607.798]));
  expect(east).toBeCloseTo(38_528_411.378, 6);
  expect(north).toBeCloseTo(3_375_607.798, 6);
});
