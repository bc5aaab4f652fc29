import fc from "fast-check";
import { expect, it } from "vitest";
import { scrollRange } from "#src/features/points/scroll-range.ts";

const ROW = 28;
const tables = fc.record({
  count: fc.integer({ min: 1, max: 10_000_000 }),
  view: fc.integer({ min: 3 * ROW, max: 2000 }),
  at: fc.double({ min: 0, max: 1, noNaN: true }),
});
const SETTINGS = { seed: 7, numRuns: 2000 };

it("shows the first row at the top of the scroll bar and the whole last row at its bottom", () => {
  fc.assert(
    fc.property(tables, ({ count, view }) => {
      const range = scrollRange(count, ROW, view);
      const bottom = range.windowAt(Math.max(0, range.height - view));
      expect(range.windowAt(0).first).toBe(0);
      expect(bottom.end).toBe(count);
      expect((count - bottom.first) * ROW - bottom.shift).toBeLessThanOrEqual(view);
    }),
    SETTINGS,
  );
});

it("can scroll any row wholly into view", () => {
  fc.assert(
    fc.property(tables, fc.boolean(), ({ count, view, at }, fromTop) => {
      const range = scrollRange(count, ROW, view);
      const position = Math.round(at * (count - 1));
      const { first, shift } = range.windowAt(range.reveal(position, fromTop ? 0 : range.height));
      const top = (position - first) * ROW - shift;
      expect(top).toBeGreaterThanOrEqual(-1);
      expect(top + ROW).toBeLessThanOrEqual(view);
    }),
    SETTINGS,
  );
});
