import { expect, test } from "vitest";
import { placeAfter } from "#src/features/points/moves.ts";

test.each([
  ["Tab", {}, [0, 2], [1, 0]],
  ["Tab", { shiftKey: true }, [1, 0], [0, 2]],
  ["Tab", {}, [9, 2], null],
  ["Tab", {}, [3, -1], null],
  ["ArrowDown", {}, [-1, -1], [0, 0]],
  ["ArrowDown", {}, [3, -1], [4, -1]],
  ["ArrowRight", {}, [3, -1], [3, 0]],
  ["ArrowRight", { far: true }, [3, 0], [3, 2]],
  ["PageUp", {}, [2, 1], [0, 1]],
  ["End", {}, [2, 1], [9, 1]],
  ["a", {}, [2, 1], null],
])("in ten rows of three cells, %s with %j goes from %j to %j", (key, held, from, to) => {
  expect(placeAfter({ key, ...held }, from, [10, 3], 4)).toEqual(to);
});
