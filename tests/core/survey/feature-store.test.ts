import { tableFromIPC, tableToIPC } from "apache-arrow";
import fc from "fast-check";
import { expect, test } from "vitest";
import { decodeFeatures, encodeFeatures } from "#core/survey/feature-store.ts";
import { rowOfVertex, takeRows } from "#core/survey/feature-table.ts";
import { JOINS, SHAPES } from "#core/survey/features.ts";
import { bulkReader } from "#core/survey/text-column.ts";
import { featuresOf, point, tableOf } from "./support.ts";

const stored = (table) => new Uint8Array(Buffer.concat([...encodeFeatures(table)]));

const text = fc.string({ unit: "grapheme", maxLength: 8 });
const number = fc.double({ noNaN: true, min: -4e7, max: 4e7 });
const places = fc.integer({ min: 0, max: 255 });
const plain = { noNullPrototype: true };
const vertex = fc.record(
  {
    north: number,
    east: number,
    height: fc.option(number),
    decimals: fc.tuple(places, places, places),
    join: fc.constantFrom(...JOINS),
  },
  plain,
);
const features = fc.array(
  fc.record(
    {
      id: fc.maxSafeNat(),
      shape: fc.constantFrom(...SHAPES),
      name: text,
      code: text,
      attributes: fc.record({ name: text, 解状态: text }, plain),
      vertices: fc.array(vertex, { minLength: 1, maxLength: 4 }),
    },
    plain,
  ),
  { maxLength: 150, size: "max" },
);
const seeded = { seed: 4547, numRuns: 25 };

test("features of every shape come back from the store as they went in", () => {
  fc.assert(
    fc.property(features, (written) => {
      const table = decodeFeatures(stored(tableOf(written, ["name", "解状态"])));
      expect(featuresOf(table)).toEqual(written);
      const name = bulkReader(table.names);
      expect(written.map((_, row) => name(row))).toEqual(written.map((feature) => feature.name));
    }),
    seeded,
  );
});

test("taking rows keeps each feature whole, and each vertex knows its row", () => {
  fc.assert(
    fc.property(features, (written) => {
      const rows = written
        .map((_, row) => row)
        .filter((row) => row % 3 !== 0)
        .reverse();
      const taken = takeRows(tableOf(written, ["name", "解状态"]), rows);
      expect(featuresOf(taken)).toEqual(rows.map((row) => written[row]));
      const owners = rows.flatMap((row, i) => written[row].vertices.map(() => i));
      expect(owners.map((_, at) => rowOfVertex(taken, at))).toEqual(owners);
    }),
    seeded,
  );
});

test("an empty layer is stored too", () => {
  expect(featuresOf(decodeFeatures(stored(tableOf([]))))).toEqual([]);
});

test("the blob is plain Arrow", () => {
  const row = tableFromIPC(stored(tableOf([point(7, "001", 3375600.25, 528400.125, 21.5)]))).get(0);
  expect([row.id, row.name, row.vertices.get(0).north, row.vertices.get(0).east]).toEqual([
    7,
    "001",
    3375600.25,
    528400.125,
  ]);
});

test("a blob of a newer format is refused", () => {
  const arrow = tableFromIPC(stored(tableOf([point(1, "A", 1, 2)])));
  arrow.schema.metadata.set("cloud-survey:features", "3");
  expect(() => decodeFeatures(tableToIPC(arrow))).toThrow("layerFormatNewer");
});
