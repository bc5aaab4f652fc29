import iconv from "iconv-lite";
import { expect, test } from "vitest";
import { readCodeSet } from "#core/formats/code-sets/read.ts";
import { savedCodeSet } from "#core/formats/code-sets/saved.ts";
import { starterSet } from "#core/survey/codes/starter-set.ts";

function read(text, encoding = "utf-8") {
  const bytes = new Uint8Array(iconv.encode(text, encoding));
  return readCodeSet({
    name: "Office.csv",
    size: bytes.length,
    read: async (from, length) => bytes.subarray(from, from + length),
  });
}
const brief = ({ codeSet }) =>
  codeSet.rules.map(({ code, geometry, layer, colour }) => [code, geometry, layer, colour].join(" "));

test.each([
  ["Code,Description,Layer,Geometry,Colour\nEP,Edge,ROAD,Line,#FF8800\n001,,Тест,,5\n", "utf-8"],
  [
    "Office codes;;\r\n\r\nTYPE;Field code;Layer name;Color\r\npolyline;EP;ROAD;ff8800\r\n;;;\r\nPoint;001;Тест;Blue",
    "utf-8",
  ],
  ["Код\tТип\tСлой\tЦвет\nEP\tЛиния\tROAD\t#ff8800\n001\tточка\tТест\tсиний\n", "windows-1251"],
  ["编码,图层,几何类型,颜色\nEP,ROAD,线,#ff8800\n001,Тест,点,蓝色\n", "gbk"],
])("a table of codes reads the same however it was saved: %j", async (text, encoding) => {
  expect(brief(await read(text, encoding))).toEqual(["EP line ROAD #ff8800", "001 point Тест #0000ff"]);
});

test("rows and cells that cannot be used are reported with their lines", async () => {
  const { codeSet, notes } = await read(
    'Code,Aliases,Type,Symbol,Colour,Price\nMH,"SMH, DMH",,Manhole,\n,x,,,\nEP,,wavy,,\nT,,,oak,mauve\n',
  );
  expect(codeSet.rules.map(({ code, aliases, symbol }) => [code, aliases, symbol])).toEqual([
    ["MH", ["SMH", "DMH"], "manhole"],
    ["T", [], null],
  ]);
  expect(notes.map(({ code, line }) => `${code} ${line ?? ""}`.trim())).toEqual([
    "codeColumnsUnused",
    "codeRowNoCode 3",
    "codeRowGeometry 4",
    "codeRowSymbol 5",
    "codeRowColour 5",
  ]);
});

test("a Trimble feature library gives codes, colours and marks", async () => {
  const library = await read(`<?xml version="1.0"?><FeatureCodingDefinitions xmlns="http://trimble.com/schema/fxl">
    <LayerDefinitions><LayerDefinition Name="KERBS" Color="FF0080FF"/></LayerDefinitions>
    <ControlCodeDefinitions><ControlCodeDefinition Code="S" Type="Start"/><ControlCodeDefinition Code="Z" Type="Close"/>
    <ControlCodeDefinition Code="OF" Type="HorizontalOffset"/></ControlCodeDefinitions>
    <FeatureDefinitions><LineFeatureDefinition Code="KB" Name="Kerb" Layer="KERBS" Color="FE000000"/>
    <PolygonFeatureDefinition Code="POND" Name="Pond" Layer="0" Color="FF00AA00"/></FeatureDefinitions></FeatureCodingDefinitions>`);
  expect(brief(library)).toEqual(["KB line KERBS #0080ff", "POND area  #00aa00"]);
  expect(library.codeSet.marks).toEqual({ begin: ["S"], end: [], close: ["Z"], arcStart: [], arcEnd: [] });
  expect(library.notes[1].params).toEqual({ codes: "OF (HorizontalOffset)" });
});

test("a saved set comes back whole", async () => {
  const set = starterSet("ru-RU", "Набор");
  expect((await read(savedCodeSet(set))).codeSet).toEqual(set);
});

test.each([
  ["EP,Edge\nCL,Centre\n", "codeTableNoHeader"],
  ["Code,Layer\n", "codeSetEmpty"],
  ['{"kind":"cloud-survey-code-set","vers', "codeSetDamaged"],
  ['{"kind":"cloud-survey-code-set","version":2}', "codeSetNewer"],
  ['{"kind":"cloud-survey-code-set","version":1,"name":"x"}', "codeSetInvalid"],
  ['<!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>', "xmlEntities"],
  ["<a>".repeat(101), "nestedTooDeep"],
  [`{"kind":${"[".repeat(100)}`, "nestedTooDeep"],
  [`Code\n${Array.from({ length: 5001 }, (_, i) => `C${i}`).join("\n")}`, "codeSetTooLong"],
])("a file that is no code set is refused by name (%#)", async (text, code) => {
  await expect(read(text)).rejects.toThrow(code);
});
