import { expect, test } from "vitest";
import { doubter } from "#core/survey/far.ts";
import { doubtOfPlan } from "#core/survey/table/doubts.ts";
import { planSet } from "#core/survey/table/plan.ts";
import { point } from "./support.ts";
import { GRID, numbered } from "./table/support.ts";

const SITE = [528400, 3375600, 528600, 3375800] as never;
const at = (north, east) => ({ north, east });
const doubt = (sites, north, east, from?) => doubter(GRID, sites).doubtOf(at(north, east), at(east, north), from);

test("a position is doubted far from the data, and nearer where a swap would mend it", () => {
  expect(doubt([SITE], 3375900, 528900)).toBeNull();
  expect(doubt([SITE], 3375700, 529600)).toEqual({ distance: 1000, swapFits: false });
  expect(doubt([SITE], 528500, 3375700)).toMatchObject({ swapFits: true });
  expect(doubt([[1200, 1000, 1250, 1050]], 1225, 1025)).toMatchObject({ swapFits: true });
  expect(doubt([], 1, 2)).toBeNull();
});

test("a short step from a remote point is not doubted, and a vast layer vouches only for its surroundings", () => {
  expect(doubt([SITE], 3385700, 528500, at(3385600, 528500))).toBeNull();
  expect(doubt([[0, 0, 4e6, 4e6]], 4.1e6, 1e6)).toMatchObject({ distance: 100_000 });
});

const table = numbered([point(0, "P1", 3375600.25, 528400.125, 21.5)]);
const setting = { space: GRID, spelling: { decimalComma: false } };
const typed = (key, text) => planSet(table, [0], [{ key, title: key, type: "number" }], text, setting);

test("an east typed into the north cell is offered for the east cell, with its digits", () => {
  const { swapped } = doubtOfPlan(table, typed("north", "528410.5"), GRID, [SITE]);
  const [vertex] = swapped.changed[0].feature.vertices;
  expect([vertex.north, vertex.east, vertex.height, vertex.decimals[1]]).toEqual([3375600.25, 528410.5, 21.5, 1]);
  expect(doubtOfPlan(table, typed("north", "3385600"), GRID, [SITE])).toMatchObject({ name: "P1", swapped: null });
  expect(doubtOfPlan(table, typed("height", "9000"), GRID, [SITE])).toBeNull();
});

test("of pasted points, only the doubted ones are swapped", () => {
  const added = [point(0, "A", 3375610, 528410, null), point(0, "B", 528420, 3375620, null)];
  const { count, swapped } = doubtOfPlan(table, { ...typed("name", "P1"), added }, GRID, [SITE]);
  expect([count, ...swapped.added.map(({ vertices }) => vertices[0].north)]).toEqual([1, 3375610, 3375620]);
});
