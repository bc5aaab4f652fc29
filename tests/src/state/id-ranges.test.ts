import fc from "fast-check";
import { expect, it } from "vitest";
import { readIdRanges, writeIdRanges } from "#src/state/id-ranges.ts";

it("writes runs short", () => {
  expect(writeIdRanges(Float64Array.of(1, 2, 3, 7, 9, 10))).toBe("1-3.7.9-10");
});

it("reads back any ids", () => {
  fc.assert(
    fc.property(fc.uniqueArray(fc.integer({ min: 1, max: 40 })), (some) => {
      const ids = Float64Array.from(some).sort();
      expect(readIdRanges(writeIdRanges(ids))).toEqual(ids);
    }),
    { seed: 7 },
  );
});

it.each(["5-2", "1-999999999999", "1..2", "x", "-1"])("selects nothing for the address '%s'", (text) => {
  expect(readIdRanges(text)).toHaveLength(0);
});
