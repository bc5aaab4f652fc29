import fc from "fast-check";
import { expect, it } from "vitest";
import { NumberReader } from "#core/formats/table/numbers.ts";
import { GRID, HEADER, PNEZD, read } from "./support.ts";

const RUNS = { seed: 4547, numRuns: 150 };
const millimetres = (min, max) => fc.integer({ min: min * 1000, max: max * 1000 }).map((mm) => (mm / 1000).toFixed(3));
const point = fc.record({
  name: fc.stringMatching(/^[A-Z0-9]{1,6}$/),
  north: millimetres(3_375_000, 3_376_000),
  east: millimetres(528_000, 529_000),
  height: millimetres(-50, 900),
  code: fc.constantFrom("CL", "edge of road", "a,b;c", '6" pipe', "two\nlines", "道路", "ось", "12"),
});
const points = fc.array(point, { minLength: 1, maxLength: 12 });

it("reads the same points however the file is laid out and however its bytes arrive", () => {
  const style = fc.record({
    delimiter: fc.constantFrom(",", ";", "\t", "|", " "),
    mark: fc.constantFrom(".", ","),
    ending: fc.constantFrom("\n", "\r\n", "\r", "\n\n"),
    encoding: fc.constantFrom("utf8", "utf16le"),
    header: fc.boolean(),
    eastFirst: fc.boolean(),
    chunkBytes: fc.integer({ min: 1, max: 200 }),
  });
  const property = fc.asyncProperty(
    points,
    style,
    async (rows, { delimiter, mark, ending, header, eastFirst, ...options }) => {
      const quoted = (cell) =>
        /["\n]/.test(cell) || cell.includes(delimiter) ? `"${cell.replaceAll('"', '""')}"` : cell;
      const line = ({ name, north, east, height, code }) => {
        const numbers = [...(eastFirst ? [east, north] : [north, east]), height].map((cell) => cell.replace(".", mark));
        return [name, ...numbers, code].map(quoted).join(delimiter) + ending;
      };
      const headings = header ? [{ name: "Point", north: "Northing", east: "Easting", height: "Z", code: "Code" }] : [];
      expect(await read(`\ufeff${[...headings, ...rows].map(line).join("")}`, { crs: GRID, ...options })).toMatchObject(
        {
          positions: rows.map(({ north, east, height }) => [north, east, height].map(Number)),
          names: rows.map(({ name }) => name),
          codes: rows.map(({ code }) => code),
        },
      );
    },
  );
  return fc.assert(property, RUNS);
});

it("keeps each row with its own position or reports it by its line, whichever comma is lost or doubled", () => {
  const damage = fc.option(fc.record({ comma: fc.nat(3), becomes: fc.constantFrom("", ",,", ";") }), { freq: 2 });
  const property = fc.asyncProperty(fc.array(fc.tuple(point, damage), { maxLength: 4 }), async (rows) => {
    const text = rows.map(([{ north, east, height }, harm], nth) =>
      [`Q${nth}`, north, east, height].map((cell, at) => cell + (at === harm?.comma ? harm.becomes : ",")).join(""),
    );
    const { review, positions } = await read(`${HEADER}${PNEZD}${PNEZD}${text.map((row) => `${row}EP\n`).join("")}`);
    const reported = review.report.notes.filter(({ level }) => level === "skipped").map(({ line }) => line - 8);
    const kept = rows.filter((_, nth) => !reported.includes(nth));
    expect(review.report).toMatchObject({ kept: 6 + kept.length, skipped: reported.length });
    expect(positions.slice(6)).toEqual(kept.map(([{ north, east, height }]) => [north, east, height].map(Number)));
  });
  return fc.assert(property, RUNS);
});

it("ends in points or a refusal, whatever the text", () => {
  const piece = fc.constantFrom(
    ..."\n\n,,;\t \"'#°-".split(""),
    "1",
    "30.5",
    "528400,125",
    "N",
    "E",
    "Lat",
    "Lon",
    "X",
    "Y",
    "点",
  );
  const options = fc.record({
    name: fc.constantFrom("a.csv", "a.dat", "a.xyz"),
    crs: fc.constantFrom(undefined, GRID, "EPSG:4326"),
  });
  const property = fc.asyncProperty(
    fc.array(piece, { maxLength: 60, size: "max" }),
    options,
    async (pieces, chosen) => {
      const { refusal, positions } = await read(pieces.join(""), chosen);
      expect(positions.length === 0).toBe(refusal !== undefined);
      expect(positions.flatMap(([north, east]) => [north, east]).every(Number.isFinite)).toBe(true);
    },
  );
  return fc.assert(property, { ...RUNS, numRuns: 500 });
});

it("reads a number to the same bits as the language does", () => {
  const numbers = new NumberReader();
  const property = fc.property(fc.stringMatching(/^-?\d{1,9}\.\d{1,14}$/), (text) => {
    expect([numbers.read(text), numbers.decimals]).toEqual([Number(text), text.split(".")[1].length]);
  });
  fc.assert(property, { ...RUNS, numRuns: 2000 });
});
