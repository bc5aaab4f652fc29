import fc from "fast-check";
import { expect, it } from "vitest";
import { soundDesignOf } from "#core/survey/road/design.ts";
import { distanceTo, poseAlong } from "#core/survey/road/element.ts";
import { locatorOf } from "#core/survey/road/locate.ts";
import { locate, stakeAt } from "#core/survey/road/stake.ts";
import { readStation } from "#core/survey/road/stations.ts";
import { anyRoad, between, SEEDED } from "./support.ts";

const stakes = fc.array(fc.tuple(between(0, 1), between(-25, 25)), { minLength: 10, maxLength: 10 });

it("locates a stake where it was set out, or on a nearer branch of a road that loops", () => {
  let [returned, all] = [0, 0];
  fc.assert(
    fc.property(anyRoad, stakes, (road, wanted) => {
      const design = soundDesignOf(road);
      for (const [fraction, offset] of wanted) {
        const along = fraction * design.length;
        const stake = stakeAt(design, along, offset);
        const own = locatorOf(design.elements, along - 20, along + 20)(stake);
        expect([own.along, own.offset]).toEqual([expect.closeTo(along, 5), expect.closeTo(offset, 5)]);

        const found = locatorOf(design.elements)(stake);
        const isSame = Math.abs(found.along - along) < 1e-5;
        if (!isSame)
          expect(distanceTo(poseAlong(design.elements, found.along), stake)).toBeLessThan(Math.abs(offset) + 1e-6);
        else expect(locate(design, stake).offset).toBeCloseTo(offset, 5);
        [returned, all] = [returned + Number(isSame), all + 1];
      }
    }),
    SEEDED,
  );
  expect(returned / all).toBeGreaterThan(0.95);
});

it("finds no point of the road nearer than the one that it locates", () => {
  fc.assert(
    fc.property(anyRoad, between(0, 1), between(-700, 700), (road, fraction, offset) => {
      const design = soundDesignOf(road);
      const spot = stakeAt(design, fraction * design.length, offset);
      const distances = Array.from({ length: 501 }, (_, nth) =>
        distanceTo(poseAlong(design.elements, (design.length * nth) / 500), spot),
      );
      const found = locatorOf(design.elements)(spot);
      expect(Math.hypot(found.offset, found.beyond)).toBeLessThan(Math.min(...distances) + 1e-4);
    }),
    SEEDED,
  );
});

it("leads back from a printed station to its place, whatever the equations", () => {
  fc.assert(
    fc.property(anyRoad, between(0, 1), (road, fraction) => {
      const { chainage, length } = soundDesignOf(road);
      const along = chainage.along(readStation(chainage.textAt(fraction * length), () => NaN));
      expect(Math.abs(along - fraction * length)).toBeLessThan(0.0016);
    }),
    SEEDED,
  );
});
