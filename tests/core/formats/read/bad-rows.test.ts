import { describe, expect, it } from "vitest";
import { reviewImport } from "#core/formats/import-files.ts";
import { READ_LIMITS } from "#core/formats/read-limits.ts";
import { GRID, HEADER, lines, PNEZD, POSITIONS, read, requestOf, sourceOf } from "./support.ts";

describe.each([
  ["Q,33756O7.798,528411.378,21.6,EP", "notANumber"],
  ["Q,3375607.798,528411.378,21.май,EP", "notANumber"],
  ["Q,3375607.798,528411.378,70.9 ft,EP", "notANumber"],
  ["Q,Infinity,528411.378,21.6,EP", "notANumber"],
  ["Q,3375607.798528411.378,21.6,EP", "notANumber"],
  ["Q,3.38E+06,528411.378,21.6,EP", "roundedNumber"],
  ["Q,,,,EP", "rowWithoutPosition"],
  ["Q,n/a,n/a,n/a,EP", "rowWithoutPosition"],
  ["Q,528411.378,21.6", "cellsOutOfPlace"],
  ["Q,3375607.798,5284", "cellsOutOfPlace"],
  ["Q,3375607,798,528411,378,21,6,EP", "cellsOutOfPlace"],
  ["Total,10126824.228,1585234.134,64.911,", "totalRow"],
])("%s", (row, reason) => {
  it.each([
    ["first", `${row}\n${PNEZD}`, 1],
    ["after the header", `${HEADER}${row}\n${PNEZD}`, 2],
    ["last", `${HEADER}${PNEZD}\n${row}`, 6],
  ])("is reported with its line when it comes %s", async (_, text, line) => {
    const { positions, skipped, review } = await read(text, { crs: GRID });
    expect({ positions, skipped }).toEqual({ positions: POSITIONS, skipped: [`${reason}@${line}`] });
    expect(review.report).toMatchObject({ kept: 3, skipped: 1 });
  });
});

it.each([
  ["points.dat", ""],
  ["points.dat", "108"],
  ["points.csv", ""],
])("keeps a first point with a word for a name among numbered ones (%s, code '%s')", async (name, code) => {
  const text = lines(({ n, e, z }, nth) => `${nth === 0 ? "K1,CP" : `${nth},${code}`},${e},${n},${z}`);
  expect(await read(text, { name, crs: GRID })).toMatchObject({ names: ["K1", "1", "2"], positions: POSITIONS });
});

it.each(["", "?", "-", "N/A", "-9999", "-99999.000", "-99999.999"])("takes the height '%s' as none", async (height) => {
  const { positions } = await read(PNEZD.replace("21.637", height), { crs: GRID });
  expect(positions.map((position) => position[2])).toEqual([21.5, null, 21.774]);
});

it.each(["EP", "108"])("does not take the code %s for a height that is missing between blanks", async (code) => {
  const text = lines(({ p, n, e, z }, nth) => `${p}  ${n}  ${e}  ${nth === 1 ? "" : z}  ${code}`);
  const { positions, codes, notes } = await read(text, { crs: GRID });
  expect(positions.map((position) => position[2])).toEqual([21.5, null, 21.774]);
  expect(codes).toEqual([code, code, code]);
  expect(notes).toContain("heightsMissing@2");
});

it("counts lines through a quoted line break, and lets a stray quote cost nothing", async () => {
  const text = `${HEADER}A,1.5,2.5,3.5,"two\nlines"\nB,x,2.5,3.5,\nC,1.5,2.5,3.5,"open\nD,1.5,2.5,3.5,ok\n`;
  expect(await read(text)).toMatchObject({
    codes: ["two\nlines", '"open', "ok"],
    notes: ["notANumber@4", "unclosedQuote@5"],
  });
});

it.each(["Point,Easting,Northing,Elevation", "Point,Northing (ft),Easting (ft),Elevation"])(
  "reads no row under a later header %s",
  async (header) => {
    expect(
      await read(`${HEADER}A,1.5,2.5,3.5,x\n${header}\nB,2.5,1.5,3.5,x\n${HEADER}C,1.5,2.5,3.5,x\n`),
    ).toMatchObject({
      names: ["A", "C"],
      skipped: ["anotherHeader@3", "underAnotherHeader@4"],
    });
  },
);

it.each([
  ["a point with its axes swapped", `${PNEZD}Q,528400.125,3375600.250,21.5,CL\n`, {}, "strayPoint@4"],
  [
    "a file cut short",
    "5\n" + lines(({ p, n, e }) => `${p},,${e},${n},1.5`),
    { name: "a.dat" },
    "announcedCountDiffers@1",
  ],
  ["a depth that is no height", "E,N,Depth\n528400.125,3375600.25,5.2\n", {}, "depthsOnly"],
  [
    "the wrong encoding",
    PNEZD.replace("EP", "道路"),
    { encoding: "gbk", settings: { encoding: "utf-8" } },
    "garbledText@2",
  ],
])("warns of %s", async (_, text, options, note) => {
  expect((await read(text, { crs: GRID, ...options })).notes).toContain(note);
});

it("lists so many skipped rows, and counts the rest", async () => {
  const { review, skipped } = await read(HEADER + PNEZD + "Q,,,,\n".repeat(250));
  expect([review.report.skipped, skipped.length]).toEqual([250, 200]);
  expect(review.report.notes.at(-1)).toMatchObject({ code: "moreRowNotes", params: { count: 50 } });
});

it("reviews only the start of a long file, and reads all of it", async () => {
  const text = PNEZD.repeat(5000);
  const review = await reviewImport(requestOf(text, { crs: GRID }));
  expect(review.partial).toBe(true);
  expect(review.report.kept).toBeLessThan(15_000);
  expect((await read(text, { crs: GRID })).review).toMatchObject({ partial: false, report: { kept: 15_000 } });
});

it.each([
  ["emptyFile", " \r\n"],
  ["noPointsRead", HEADER],
  ["noCoordinateColumns", "Dear colleague,\nthe points follow tomorrow.\n"],
  ["rowsInOneCell", lines(({ p, n, e, z }) => `"${p},${n},${e},${z}"`)],
  ["binaryFile", Uint8Array.from({ length: 500 }, (_, at) => at % 32)],
  ["notAPointTable", "ncols 2\nnrows 1\nxllcorner 0\nyllcorner 0\ncellsize 1\n1.5 2.5\n", { name: "a.asc" }],
  ["noFeaturesRead", "$GPGGA,1,3030.1,N,11418.1,E,4,12,0.7,25.1,M,,M,,*00\n", { name: "a.txt" }],
  ["legacyWorkbook", Uint8Array.of(0xd0, 0xcf, 0x11, 0xe0), { name: "a.xls" }],
  ["unreadableFormat", PNEZD, { name: "a.unknown" }],
  ["unknownTextEncoding", PNEZD, { settings: { encoding: "none" } }],
  ["coordinateColumnsNotChosen", PNEZD, { settings: { columns: ["name", "north"] } }],
  ["coordinateColumnTwice", PNEZD, { settings: { columns: ["north", "north", "east"] } }],
  ["layoutTooWide", "1.5,2.5\n", { settings: { columns: ["name", "code", "north", "east"] } }],
  ["tooManyColumns", "1.5,".repeat(501)],
  ["lineTooLong", PNEZD + "x".repeat(70_000)],
])("refuses with %s", async (refusal, content, options) => {
  expect(await read(content, options)).toMatchObject({ refusal, features: [] });
});

it("refuses a text past the limit by its size alone", async () => {
  const source = { ...sourceOf(PNEZD), size: READ_LIMITS.textBytes + 1 };
  expect((await reviewImport({ sources: [source], settings: {} })).refusal.code).toBe("textFileTooLarge");
});
