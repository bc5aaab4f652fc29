import fc from "fast-check";
import { expect, it } from "vitest";
import { roomFor } from "#src/map/fit-room.ts";

const box = (left, top, right, bottom) => ({ left, top, right, bottom });
const ROOM = box(0, 0, 1000, 600);
const LEGEND = box(0, 450, 200, 600);
const TOOLS = box(950, 0, 1000, 200);

it("leaves data in the middle when nothing would cover it there", () => {
  expect(roomFor([3000, 6000], ROOM, [LEGEND, TOOLS])).toEqual(ROOM);
  expect(roomFor([0, 0], ROOM, [LEGEND, TOOLS])).toEqual(ROOM);
});

it("puts data beside the legend or above it, whichever shows it larger", () => {
  // 800 by 533 beside it, against 675 by 450 above.
  expect(roomFor([9000, 6000], ROOM, [LEGEND])).toEqual(box(200, 0, 1000, 600));
  // 1000 by 400 above it, against 800 by 320 beside.
  expect(roomFor([10_000, 4000], ROOM, [LEGEND])).toEqual(box(0, 0, 1000, 450));
});

it("stays under a notice, sooner than go to the side for a little more size", () => {
  expect(roomFor([1000, 6000], ROOM, [box(200, 0, 800, 100)])).toEqual(box(0, 100, 1000, 600));
});

it("lets a legend that takes most of the room cover the data", () => {
  expect(roomFor([9000, 6000], ROOM, [box(0, 100, 800, 600)])).toEqual(ROOM);
});

it("keeps data of any shape within the room, and clear of the legend and the tools", () => {
  const side = fc.integer({ min: 1, max: 50_000 });
  fc.assert(
    fc.property(side, side, (width, height) => {
      const { left, top, right, bottom } = roomFor([width, height], ROOM, [LEGEND, TOOLS]);
      const scale = Math.min(1, (right - left) / width, (bottom - top) / height);
      const [x, y] = [(left + right - scale * width) / 2, (top + bottom - scale * height) / 2];
      const [endX, endY] = [x + scale * width, y + scale * height];
      expect([x > -0.01, y > -0.01, endX < 1000.01, endY < 600.01]).not.toContain(false);
      expect(x > 199.99 || endY < 450.01).toBe(true);
      expect(endX < 950.01 || y > 199.99).toBe(true);
    }),
    { seed: 7 },
  );
});
