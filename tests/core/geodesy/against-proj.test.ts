import { describe, expect, test } from "vitest";
import { definitionOf } from "#core/geodesy/definition.ts";
import { WGS84 } from "#core/geodesy/known-systems.ts";
import { parseSystem } from "#core/geodesy/parse-system.ts";
import { miss, vectors } from "./support.ts";

describe("grids to and from latitude and longitude", () => {
  const { cases, tolerance } = vectors("crs");
  test.each(cases)("$name", ({ crs, geographic, points }) => {
    const [grid, base] = [parseSystem(crs), parseSystem(geographic)];
    // A shift starts from height 0 on its own side, so the way back differs by some millimetres, in PROJ too.
    const backTolerance = crs.includes("towgs84") ? 0.01 : tolerance;
    for (const { lon, lat, east, north } of points) {
      expect(miss(base, grid, [lon, lat], [east, north])).toBeLessThan(tolerance);
      expect(miss(grid, base, [east, north], [lon, lat])).toBeLessThan(backTolerance);
    }
  });
});

describe("one system in every spelling", () => {
  const { cases, tolerance } = vectors("spellings");
  describe.each(cases)("$name", ({ code, place, grid, texts }) => {
    const listed = parseSystem(`EPSG:${code}`);
    const ours = { code: `EPSG:${code}`, saved: JSON.stringify(listed), "our definition": definitionOf(listed) };

    test.each(Object.entries({ ...texts, ...ours }))("%s", (spelling, text) => {
      const system = parseSystem(text);
      const ownDatum = { ...WGS84, datum: system.datum };
      expect(miss(ownDatum, system, place, grid)).toBeLessThan(tolerance);
      expect(miss(system, ownDatum, grid, place)).toBeLessThan(tolerance);
      if (spelling.startsWith("WKT")) expect(system).toEqual(listed);
    });
  });
});

describe("between systems", () => {
  const { cases, tolerance } = vectors("conversions");
  test.each(cases)("$from to $to", ({ from, to, given, expected }) => {
    const [source, target] = [parseSystem(from), parseSystem(to)];
    expect(miss(source, target, given, expected)).toBeLessThan(tolerance);
    // The PROJ string that we hand to others must carry the shift too.
    expect(miss(parseSystem(definitionOf(source)), parseSystem(definitionOf(target)), given, expected)).toBeLessThan(
      tolerance,
    );
  });
});
