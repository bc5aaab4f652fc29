import fc from "fast-check";
import { expect, test } from "vitest";
import { systemByCode } from "#core/geodesy/catalogue.ts";
import { PointIndex } from "#core/survey/point-index.ts";
import { buildSpatialIndex } from "#core/survey/spatial-index.ts";
import { point, tableOf } from "./support.ts";

const millimetres = fc.integer({ min: 0, max: 100_000 }).map((value) => value / 1000);
const spots = fc.sample(fc.noBias(fc.tuple(millimetres, millimetres)), { seed: 1, numRuns: 3000 });
const index = new PointIndex(buildSpatialIndex(tableOf(spots.map(([e, n], i) => point(i + 1, "", n, e))), null).bytes);

test("thinning keeps exactly one point in each occupied cell", () => {
  for (const size of [128, 16]) {
    const cellOf = ([e, n]) => `${Math.floor((e / size) * 8)} ${Math.floor((n / size) * 8)}`;
    const occupied = new Set(spots.filter(([e, n]) => e < size && n < size).map(cellOf));
    const kept = [...index.thin([0, 0, size, size], 8, 8)].map((vertex) => cellOf(spots[vertex]));
    expect(kept.toSorted()).toEqual([...occupied].toSorted());
  }
});

test("every point shows once the view is close enough", () => {
  const hidden = spots.filter(([e, n], i) => !index.thin([e - 0.01, n - 0.01, e + 0.01, n + 0.01], 40, 40).includes(i));
  expect(hidden).toEqual([]);
});

test("a pick agrees with a search of every shown point", () => {
  const shown = Uint8Array.from(spots, (_, i) => i % 2);
  fc.assert(
    fc.property(millimetres, millimetres, (east, north) => {
      const least = Math.min(...spots.map(([e, n], i) => (shown[i] ? Math.hypot(e - east, n - north) : Infinity)));
      expect(index.nearest(east, north, 2, 2, shown)?.distance ?? 9).toBeCloseTo(least <= 2 ? least / 2 : 9, 9);
    }),
    { seed: 2, numRuns: 200 },
  );
});

test("a placed layer is indexed in WGS 84, and what cannot be placed is counted", () => {
  const table = tableOf([point(1, "P1", 3375600.25, 528400.125), point(2, "lost", 3375600.25, 9e9)]);
  const { bytes, footprint, unplaceable } = buildSpatialIndex(table, systemByCode(4547));
  // From PROJ.
  expect(footprint[0]).toBeCloseTo(114.29583788, 8);
  expect(footprint[1]).toBeCloseTo(30.50019217, 8);
  expect([unplaceable, new PointIndex(bytes).within([-180, -90, 180, 90])]).toEqual([1, [0]]);
});
