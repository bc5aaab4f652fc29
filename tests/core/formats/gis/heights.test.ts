import { describe, expect, it } from "vitest";
import { geojson, read } from "./support.ts";

const US_FOOT = 1200 / 3937;
const heightsOf = ({ features }) => features.map(({ vertices }) => vertices[0].height);

describe("a system whose heights have a unit of their own", () => {
  const MANHATTAN = [990_000, 200_000, 100];
  const fileIn = (grid, heights, at) => ({
    "a.geojson": geojson([at, at], `urn:ogc:def:crs,crs:EPSG::${grid},crs:EPSG::${heights}`),
  });

  it.each([
    [2263, 5703, MANHATTAN, 100 / US_FOOT],
    [26915, 6360, [480_000, 4_980_000, 100], 100 * US_FOOT],
  ])("brings those of %i+%i to the grid's", async (grid, heights, at, expected) => {
    for (const crs of [undefined, String(grid), null]) {
      const result = await read(fileIn(grid, heights, at), { crs });
      expect([result.questions, heightsOf(result)]).toEqual([[], [expect.closeTo(expected, 9)]]);
      expect(result.notes).toHaveProperty("featureHeightsConverted");
    }
  });

  it("still warns of depths when another system is chosen", async () => {
    const { notes } = await read(fileIn(2263, 6357, MANHATTAN), { crs: "2263" });
    expect(notes).toHaveProperty("statedSystemSetAside");
  });
});

describe("heights from a column", () => {
  const contours = (heading, cells, z = "") => ({
    "a.csv": `WKT;${heading}\n${cells.map((cell) => `LINESTRING (528400 3375600${z},528410 3375600${z});${cell}\n`).join("")}`,
  });
  const readWith = (files, settings) => read(files, { crs: "4547", settings });

  it("are only suggested until the column is chosen", async () => {
    const result = await readWith(contours("ELEV", [21]), {});
    expect([heightsOf(result), result.notes.heightColumnHint]).toEqual([[null], { column: "ELEV" }]);
  });

  it("go to every vertex, and leave out what is no height", async () => {
    const result = await readWith(contours("ELEV", ["21,5", 0, "", "top", -9999]), { heightColumn: "elev" });
    expect(heightsOf(result)).toEqual([21.5, 0, null, null, null]);
    expect(result.features[0].path).toBe("528400 3375600 21.5, 528410 3375600 21.5");
    expect(result.notes).toMatchObject({ heightCellsEmpty: { count: 1 }, heightCellsUnread: { count: 2 } });
  });

  it.each([
    ["ELEV_FT", {}, 30.48],
    ["ELEV", { heightUnit: "us-foot" }, 100 * US_FOOT],
    ["ELEV", { drawingUnit: "millimetre" }, 100],
  ])("are in the unit that %s and %j give", async (heightColumn, more, expected) => {
    const result = await readWith(contours(heightColumn, [100]), { heightColumn, ...more });
    expect(heightsOf(result)).toEqual([expect.closeTo(expected, 9)]);
  });

  it.each([
    [undefined, null],
    [".", 1250],
    [",", 1.25],
  ])("read 1,250 with the decimal mark %s as %s", async (decimalMark, expected) => {
    expect(heightsOf(await readWith(contours("H", ["1,250"]), { heightColumn: "H", decimalMark }))).toEqual([expected]);
  });

  it("warn of replacing any Z but 0, and ask about a column that is not there", async () => {
    const settings = { heightColumn: "H" };
    expect((await readWith(contours("H", [5], " 0"), settings)).notes).not.toHaveProperty("heightsReplaced");
    expect((await readWith(contours("H", [5], " 9"), settings)).notes).toHaveProperty("heightsReplaced");
    expect((await readWith(contours("Z", [5]), settings)).questions).toEqual(["heightColumnMissing"]);
  });
});
