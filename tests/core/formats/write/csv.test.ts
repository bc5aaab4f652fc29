import { describe, expect, test } from "vitest";
import { awkwardLayer, csvRows, exported, layerOf } from "./support.ts";

const decoded = ({ bytes }, encoding) => new TextDecoder(encoding).decode(bytes);

describe("CSV", () => {
  test("keeps digits, gaps, extra columns and any script, and lets no formula run", async () => {
    const { text, bytes, notes } = await exported("csv", [awkwardLayer()]);
    expect([...bytes.subarray(0, 3)]).toEqual([0xef, 0xbb, 0xbf]);
    expect(csvRows(text)).toEqual([
      ["Name", "Northing", "Easting", "Elevation", "Code", "RMS", "备注"],
      ["001", "4543984.8819", "502087.72065", "21.500", "TREE", "0.010", "007"],
      ["'=1+1", "4543990.000", "502090.10", "-3.250", "<b>", "-5", "'@SUM(A1)"],
      ["控制点1", "4543995", "502095", "", "道路", "", 'a "b", c'],
      ["Репер №2", "4544000.5", "502100.5", "0.000", "", "1E5", "two\nlines"],
    ]);
    expect(notes).toEqual([]);
  });

  test.each(["+1+1", "-1+1", "-A1", "\t=1", "'=1"])(
    "%j gets an apostrophe in a cell and in a heading",
    async (name) => {
      const layer = layerOf([[name, name, "1", "2", "", name]], null, { attributes: [name] });
      const [header, row] = csvRows((await exported("csv", [layer])).text);
      expect([header[5], row[0], row[4], row[5]]).toEqual(Array(4).fill(`'${name}`));
    },
  );

  test.each([
    ["zh-CN", "4547", "点名,北坐标,东坐标,高程,编码"],
    ["ru-RU", "4326", "Имя,Широта,Долгота,Отметка,Код"],
    ["en-US", "2264", "Name,Northing (ftUS),Easting (ftUS),Elevation (ftUS),Code"],
    ["en-US", "2222", "Name,Northing (ft),Easting (ft),Elevation (ft),Code"],
  ])("headings in %s for EPSG:%s", async (language, system, header) => {
    expect(decoded(await exported("csv", [layerOf([], system)], { language }))).toBe(`${header}\r\n`);
  });

  test("an attribute never takes the heading of a coordinate", async () => {
    const { text, note } = await exported("csv", [layerOf([], null, { attributes: ["northing"] })]);
    expect(csvRows(text)[0].at(-1)).toBe("northing (2)");
    expect(note("exportAttributesRenamed").count).toBe(1);
  });

  test("a custom format sets order, separators and encoding, and says what it dropped", async () => {
    const columns = ["name", "east", "north", "ignore", "height", "attribute"];
    const layout = { columns, decimalMark: ",", header: false, encoding: "cp1251" };
    const result = await exported("csv", [awkwardLayer()], { layout });
    expect(decoded(result, "windows-1251").split("\r\n").slice(2, 4)).toEqual([
      "???1;502095;4543995;;;",
      "Репер №2;502100,5;4544000,5;;0,000;1E5",
    ]);
    expect(result.note("exportCharactersLost")).toMatchObject({ count: 3, examples: "控, 制, 点" });
    expect(result.note("exportAttributesLeftOut")).toMatchObject({ count: 1, examples: "备注" });
  });

  test("between blanks an empty cell keeps its place", async () => {
    const layout = { delimiter: " ", header: false };
    const result = await exported("csv", [layerOf([["P 1", "GL", "1", "2", ""]])], { layout });
    expect(decoded(result)).toBe('"P 1" 1 2 "" GL\r\n');
  });

  test("dd.mmss is named in the heading", async () => {
    const layer = layerOf([["1", "", "-0.5", "114.5125", ""]], "4326");
    const [header, row] = csvRows((await exported("csv", [layer], { layout: { angles: "dd.mmss" } })).text);
    expect(header[1]).toBe("Latitude (dd.mmss)");
    expect(row.slice(1, 3)).toEqual(["-0.3000000000", "114.3045000000"]);
  });
});

describe("CASS", () => {
  test("is name, code, east, north, height in GBK", async () => {
    const result = await exported("cass", [awkwardLayer()]);
    expect(decoded(result, "gbk").split("\r\n")).toEqual([
      "001,TREE,502087.72065,4543984.8819,21.500",
      "=1+1,<b>,502090.10,4543990.000,-3.250",
      "控制点1,道路,502095,4543995,",
      "Репер №2,,502100.5,4544000.5,0.000",
      "",
    ]);
    expect(result.codes).toEqual(["exportCassNoHeight", "exportAttributesLeftOut"]);
  });

  test("a comma or a line break in a name cannot move the coordinates", async () => {
    const result = await exported("cass", [layerOf([["a,b\r\nc", "甲，😀", "1", "2", "3"]], "2264")]);
    expect(decoded(result, "gbk")).toBe("a;b c,甲;?,2,1,3\r\n");
    expect(result.codes).toEqual(["exportCassInFeet", "exportCassTextChanged", "exportCharactersLost"]);
  });
});
