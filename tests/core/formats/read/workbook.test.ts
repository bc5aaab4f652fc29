import { expect, it } from "vitest";
import { GRID, PNEZD, POSITIONS, read, workbook } from "./support.ts";

const HEADER = ["Point", "Northing", "Easting", "Elevation"];
const POINTS = [HEADER, ...POSITIONS.map((position, nth) => [`P${nth + 1}`, ...position])];
const readBook = (bytes, settings = {}) => read(bytes, { name: "a.xlsx", crs: GRID, settings });

it("finds a schedule behind its cover, in from the margin and under a header of two tiers", async () => {
  const rows = [
    ["控制点成果表"],
    [],
    ["点号", "坐标", null, "高程(m)"],
    [null, "X(m)", "Y(m)"],
    ...POINTS.slice(1),
    ["合计", 1.5, 2.5],
  ];
  const result = await readBook(workbook({ 封面: [["成果"]], 成果: rows.map((row) => [null, ...row]) }));
  expect(result).toMatchObject({
    positions: POSITIONS,
    names: ["P1", "P2", "P3"],
    skipped: ["totalRow@8"],
    questions: [],
  });
  expect(result.features[0].attributes).toEqual({});
});

it("asks which of several visible sheets is meant", async () => {
  const sheets = { Old: [HEADER, ["Q", 3375000.5, 528000.5]], New: POINTS };
  expect((await readBook(workbook(sheets))).questions).toEqual(["severalSheets"]);
  expect(await readBook(workbook(sheets), { sheet: "New" })).toMatchObject({ positions: POSITIONS, questions: [] });
  expect(await readBook(workbook(sheets, ["Old"]))).toMatchObject({ positions: POSITIONS, questions: [] });
  expect((await readBook(workbook(sheets), { sheet: "None" })).refusal).toBe("noSuchSheet");
});

it("reads cells as the spreadsheet shows them", async () => {
  const row = ["001", "3 375 600,25", { xml: "><f>1+1</f><v>528400.125</v>" }, { xml: "><v>21.637000000000001</v>" }];
  const { features } = await readBook(
    workbook({
      A: [
        [...HEADER, "Date"],
        [...row, { xml: ' s="1"><v>45356</v>' }],
      ],
    }),
  );
  expect(features).toMatchObject([
    {
      name: "001",
      attributes: { Date: "2024-03-05" },
      vertices: [{ north: 3375600.25, east: 528400.125, height: 21.637, decimals: [2, 3, 3] }],
    },
  ]);
});

it.each([
  ' t="e"><f>A1/0</f><v>#DIV/0!</v>',
  ' s="0" t="e"><v>#REF!</v>',
  "><f>D2+1</f><v></v>",
  ' s="1"><v>45433</v>',
])("reports the height cell %s, and does not take it for empty", async (xml) => {
  const result = await readBook(workbook({ A: [...POINTS, ["Q", 3375600.5, 528400.5, { xml }]] }));
  expect(result).toMatchObject({ positions: POSITIONS, skipped: ["notANumber@5"] });
});

it("goes by the content when the extension is wrong", async () => {
  expect((await read(workbook({ A: POINTS }), { crs: GRID })).positions).toEqual(POSITIONS);
  expect((await readBook(PNEZD)).positions).toEqual(POSITIONS);
});

it.each([
  ["damagedWorkbook", workbook({ A: POINTS }).subarray(0, 300)],
  ["emptyFile", workbook({ A: [] })],
  ["rowsInOneCell", workbook({ A: POINTS.map((row) => [row.join(",")]) })],
  ["sheetTooLarge", workbook({ A: [[{ xml: '><v>1</v></c><c r="XFD1048576"><v>1</v>' }]] })],
])("refuses with %s", async (refusal, bytes) => {
  expect((await readBook(bytes)).refusal).toBe(refusal);
});
