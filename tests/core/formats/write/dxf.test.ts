import { expect, test } from "vitest";
import { awkwardLayer, dxfRecords, exported, layerOf } from "./support.ts";

const CODE_PAGES = { ANSI_1252: "windows-1252", ANSI_1251: "windows-1251", ANSI_936: "gbk" };

/** Decodes as CAD programs do: by the code page before R2007, and as UTF-8 from then on. */
async function drawingOf(layer) {
  const result = await exported("dxf", [layer]);
  const variable = (name) => new RegExp(`\\$${name}\r\n\\d+\r\n(.*)`).exec(result.text)[1];
  const encoding = variable("ACADVER") < "AC1021" ? CODE_PAGES[variable("DWGCODEPAGE")] : "utf-8";
  const records = dxfRecords(new TextDecoder(encoding, { fatal: true }).decode(result.bytes));
  return { ...result, variable, encoding, records, all: (type) => records.filter((record) => record.type === type) };
}
const withCodes = (codes) => layerOf(codes.map((code) => ["", code, "1", "2", "3"]));

test("points go east first on their code's layer, with their digits and no invented height", async () => {
  const { all, codes } = await drawingOf(awkwardLayer());
  expect(all("POINT").map((point) => [point[8], point[10], point[20], point[30]])).toEqual([
    ["TREE", "502087.72065", "4543984.8819", "21.500"],
    ["_b_", "502090.10", "4543990.000", "-3.250"],
    ["道路", "502095", "4543995", undefined],
    ["POINTS", "502100.5", "4544000.5", "0.000"],
  ]);
  expect(codes).toEqual(["exportDxfNoHeight", "exportDxfLayersRenamed", "exportAttributesLeftOut"]);
});

test("each kind of label has a layer of its own", async () => {
  const { all } = await drawingOf(awkwardLayer());
  expect(Object.fromEntries(all("TEXT").map((text) => [text[8], text[1]]))).toEqual({
    "TREE-NAME": "001",
    "TREE-ELEV": "21.500",
    "TREE-CODE": "TREE",
    "_b_-NAME": "=1+1",
    "_b_-ELEV": "-3.250",
    "_b_-CODE": "<b>",
    "道路-NAME": "控制点1",
    "道路-CODE": "道路",
    "POINTS-NAME": "Репер №2",
    "POINTS-ELEV": "0.000",
  });
});

test("handles are unique and below the seed, and the file is closed", async () => {
  const { records, variable } = await drawingOf(awkwardLayer());
  const handles = records.slice(1).flatMap((record) => record[5] ?? record[105] ?? []);
  expect(new Set(handles).size).toBe(handles.length);
  expect(Math.max(...handles.map((handle) => parseInt(handle, 16)))).toBeLessThan(parseInt(variable("HANDSEED"), 16));
  expect(records.at(-1).type).toBe("EOF");
});

test.each([
  ["Peña 45°", "windows-1252"],
  ["Репер №2", "windows-1251"],
  ["控制点 Репер", "gbk"],
  ["𠀋点 Қазақ", "utf-8"],
  ["Репер \ufffd", "utf-8"],
])("%s is written in %s", async (name, expected) => {
  const { all, encoding } = await drawingOf(layerOf([[name, "", "1", "2", ""]]));
  expect([all("TEXT")[0][1], encoding]).toEqual([name, expected]);
});

test.each([[["tree", "TREE", "TREE-NAME", "a/b", "a_b", "POINTS", "", "Defpoints"]], [["0"]], [[" 0"]]])(
  "the codes %j get distinct, defined layers",
  async (codes) => {
    const { all } = await drawingOf(withCodes(codes));
    const defined = all("LAYER").map((layer) => layer[2]);
    expect(new Set(defined.map((name) => name.toLowerCase())).size).toBe(defined.length);
    expect(defined).toEqual(
      expect.arrayContaining(["0", ...[...all("POINT"), ...all("TEXT")].map((entity) => entity[8])]),
    );
    expect(new Set(all("POINT").map((point) => point[8])).size).toBe(codes.length);
  },
);

test("codes past the two thousandth share one layer", async () => {
  const { all, note } = await drawingOf(withCodes(Array.from({ length: 2002 }, (_, i) => `C${i}`)));
  expect(
    all("POINT")
      .slice(-3)
      .map((point) => point[8]),
  ).toEqual(["C1999", "POINTS", "POINTS"]);
  expect(note("exportDxfTooManyCodes")).toMatchObject({ count: 2, layer: "POINTS" });
});

test("a label cannot end the file or turn into a symbol", async () => {
  const { all, codes } = await drawingOf(layerOf([["a\r\n0\r\nEOF %%d ^J", "x".repeat(300), "1", "2", "3"]]));
  expect(all("TEXT").map((text) => text[1])).toEqual(["a 0 EOF %%%%%%d ^ J", "3.000", "x".repeat(255)]);
  expect(codes).toEqual(expect.arrayContaining(["exportControlCharacters", "exportTextShortened"]));
});

test.each([
  ["4547", "6"],
  ["2222", "2"],
  ["2264", "21"],
  [null, "0"],
])("the unit of %s is $INSUNITS %s", async (system, units) => {
  expect((await drawingOf(layerOf([], system))).variable("INSUNITS")).toBe(units);
});
