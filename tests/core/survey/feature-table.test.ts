import { expect, test } from "vitest";
import { numberedFrom, rowsOfIds } from "#core/survey/feature-table.ts";
import { point, tableOf } from "./support.ts";

const withIds = (ids) => tableOf(ids.map((id) => point(id, "", 0, 0)));

test.each([
  [
    [11, 12, 13],
    [13, 11],
    [0, 2],
  ],
  [[11, 12, 13], [1, 12, 12, 14], [1]],
  [
    [11, 13, 12],
    [12, 11],
    [0, 2],
  ],
  [[], [1], []],
])("among ids %j, %j are in rows %j", (ids, wanted, rows) => {
  expect([...rowsOfIds(withIds(ids), wanted)]).toEqual(rows);
});

test("finds one of consecutive ids without a scan, wherever they start", () => {
  const table = numberedFrom(withIds(Array.from({ length: 1000 }, (_, row) => row + 1)), 2 ** 40);
  let reads = 0;
  const ids = new Proxy(table.ids, { get: (target, key) => (reads++, target[key]) });
  expect([...rowsOfIds({ ...table, ids }, [2 ** 40 + 900])]).toEqual([900]);
  expect(reads).toBeLessThan(5);
});
