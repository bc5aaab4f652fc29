import { strFromU8, unzipSync } from "fflate";
import readWorkbook from "read-excel-file/universal";
import { expect, test } from "vitest";
import { FeatureTableBuilder } from "#core/survey/feature-table-builder.ts";
import { awkwardLayer, elementsOf, exported, layerOf, xmlTree } from "./support.ts";

const sheetsOf = ({ bytes }) => readWorkbook(new Uint8Array(bytes).buffer, { trim: false });
const partsOf = ({ bytes }) =>
  Object.fromEntries(Object.entries(unzipSync(bytes)).map(([path, part]) => [path, xmlTree(strFromU8(part))]));

test("numbers are numbers, names are text, and a missing height is an empty cell", async () => {
  const result = await exported("xlsx", [awkwardLayer()], { language: "zh-CN" });
  const [{ data }] = await sheetsOf(result);
  expect(data).toEqual([
    ["点名", "北坐标", "东坐标", "高程", "编码", "RMS", "备注"],
    ["001", 4543984.8819, 502087.72065, 21.5, "TREE", 0.01, "007"],
    ["=1+1", 4543990, 502090.1, -3.25, "<b>", -5, "@SUM(A1)"],
    ["控制点1", 4543995, 502095, null, "道路", null, 'a "b", c'],
    ["Репер №2", 4544000.5, 502100.5, 0, null, "1E5", "two\nlines"],
  ]);
  expect(result.notes).toEqual([]);
});

test("each number is shown with its own decimals, and no cell is a formula", async () => {
  const { "xl/styles.xml": styles, "xl/worksheets/sheet1.xml": sheet } = partsOf(
    await exported("xlsx", [awkwardLayer()]),
  );
  const shownAs = (reference) => {
    const cell = elementsOf(sheet, "c").find(({ attributes }) => attributes.r === reference);
    const { numFmtId } = elementsOf(styles, "cellXfs")[0].children[cell.attributes.s].attributes;
    return elementsOf(styles, "numFmt").find(({ attributes }) => attributes.numFmtId === numFmtId).attributes
      .formatCode;
  };
  expect(["B3", "C3", "D2", "B4"].map(shownAs)).toEqual(["0.000", "0.00", "0.000", "0"]);
  expect(elementsOf(sheet, "f")).toEqual([]);
});

test("control characters are spelt out, and an overlong text is cut with a note", async () => {
  const result = await exported("xlsx", [layerOf([["a\u0007_x0041_", "x".repeat(40_000), "1", "2", ""]])]);
  const [name, code] = elementsOf(partsOf(result)["xl/worksheets/sheet1.xml"], "t").slice(-2);
  expect(name.text).toBe("a_x0007__x005F_x0041_");
  expect(code.text).toHaveLength(32_767);
  expect(result.note("exportTextShortened")).toMatchObject({ count: 1, limit: 32_767 });
});

test("columns run on past Z, and past Excel's last one are refused", async () => {
  const wide = (length) => {
    const attributes = Array.from({ length }, (_, i) => `a${i}`);
    return [layerOf([["1", "", "1", "2", "", ...attributes]], null, { attributes })];
  };
  const [{ data }] = await sheetsOf(await exported("xlsx", wide(30)));
  expect(data[1].slice(25, 28)).toEqual(["a20", "a21", "a22"]);
  await expect(exported("xlsx", wide(16_380))).rejects.toMatchObject({ code: "exportTooLargeForExcel" });
});

test("the point past the last row starts a second sheet", async () => {
  const builder = new FeatureTableBuilder([]);
  for (let i = 1; i <= 1_048_576; i++) builder.addPoint("", "", i, 0, NaN, 0, 0, 0, []);
  const layer = { ...layerOf([]), table: builder.finish() };
  const { bytes, note } = await exported("xlsx", [layer], { layout: { columns: ["north", "east"] } });
  const parts = unzipSync(bytes);
  const texts = (xml, name) => elementsOf(xmlTree(xml), name).map(({ text }) => text);

  const [lastRow] = /<row r="1048576">.*<\/row>(?=<\/sheetData>)/.exec(
    strFromU8(parts["xl/worksheets/sheet1.xml"].subarray(-300)),
  );
  expect(texts(lastRow, "v")).toEqual(["1048575", "0"]);
  const second = strFromU8(parts["xl/worksheets/sheet2.xml"]);
  expect([...texts(second, "t"), ...texts(second, "v")]).toEqual(["Northing", "Easting", "1048576", "0"]);
  expect(elementsOf(xmlTree(strFromU8(parts["xl/workbook.xml"])), "sheet")).toHaveLength(2);
  expect(note("exportSeveralSheets")).toEqual({ sheets: 2 });
});
