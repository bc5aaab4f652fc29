import iconv from "iconv-lite";
import { describe, expect, it } from "vitest";
import { dxf, places, readDrawing, tags } from "./support.ts";

const first = async (entity) => (await readDrawing(dxf([entity], { header: ["9 $ACADVER|1 AC1021"] }))).features[0];

it.each([
  ["%%uA%%U 45%%D %%p0.5 %%C50 5%%% %%176", "A 45° ±0.5 Ø50 5% °"],
  ["\\U+4E2D\\M+5CEC4 C:\\Plans", "中文 C:\\Plans"],
  ["a^ b^Jc 100% x^2", "a^b c 100% x^2"],
  [" 0+100 ", " 0+100 "],
])("shows the TEXT %s", async (value, shown) => expect((await first(`0 TEXT|40 1|1 ${value}`)).name).toBe(shown));

it.each([
  ["\\A1;\\pxqc;{\\fSimSun;\\W0.8;\\T1.1;道路}\\P\\Oover\\o", "道路\nover"],
  ["1\\S1#2; 120 m\\S2^ ; \\S+0.1^ -0.2; \\Sa\\/b/c;", "1 1/2 120 m² +0.1 -0.2 a/b/c"],
  ["\\U+4E2D1 \\U+00B0A \\\\P \\{x\\} %%d", "中1 °A \\P {x} °"],
])("shows the MTEXT %s", async (value, shown) => expect((await first(`0 MTEXT|40 1|1 ${value}`)).name).toBe(shown));

it("takes the size and colour that an MTEXT starts with", async () => {
  const text = await first("0 MTEXT|40 2|71 9|11 0|21 1|1 {\\H1.5x;\\C1;big} small");
  expect([places(text)[1], text.look]).toEqual([[-3, 0], { group: "0", colour: "#ff0000", align: "right" }]);
});

it("narrows an MTEXT as its style does", async () => {
  const [text] = (await readDrawing(dxf(["0 MTEXT|7 Gost|1 A"], { tables: ["0 STYLE|2 GOST|40 3|41 0.75"] }))).features;
  expect([places(text)[1], text.look.widthFactor]).toEqual([[0, 3], 0.75]);
});

it("wraps at spaces and between Chinese characters, but never inside a word", async () => {
  expect((await first("0 MTEXT|40 1|41 6|1 one two three\\~four unbreakable")).name).toBe(
    "one two\nthree four\nunbreakable",
  );
  expect((await first("0 MTEXT|40 2|41 6.5|1 测量控制点，图")).name).toBe("测量控\n制点，\n图");
});

it.each([
  ["72 1|73 2", [9, 5, 9, 7], { align: "centre", baseline: "middle" }],
  ["72 4", [9, 5, 9, 7], { align: "centre", baseline: "middle" }],
  ["72 0|73 0|41 0.8", [1, 5, 1, 7], { widthFactor: 0.8 }],
  ["72 5|50 33", [1, 5, 1, 7], {}],
  ["71 2", [1, 5, 1, 7], { align: "right" }],
  ["210 0|220 0|230 -1", [-1, 5, -1, 7], { align: "right" }],
])("places a TEXT with %s", async (more, numbers, look) => {
  const text = await first(`0 TEXT|10 1|20 5|11 9|21 5|40 2|1 A|${more}`);
  expect([places(text).flat(), text.look]).toEqual([numbers, { group: "0", colour: "ink", ...look }]);
});

it("is not misled by the object that an MTEXT embeds", async () => {
  expect(places(await first("0 MTEXT|10 1|20 1|40 2|1 A|101 Embedded Object|10 1|20 0|11 7|21 7|41 9")).flat()).toEqual(
    [1, 1, 1, 3],
  );
});

describe("encodings", () => {
  const RUSSIAN = "Ограждение железобетонное";
  const CHINESE = "测量控制点 道路中心线";
  const header = (release, page) => [`9 $ACADVER|1 ${release}|9 $DWGCODEPAGE|3 ${page}`];

  it.each([
    [header("AC1015", "ANSI_936"), "gbk", CHINESE, {}],
    [header("AC1009", "dos866"), "ibm866", RUSSIAN, {}],
    [header("AC1018", "ansi_1251"), "windows-1251", RUSSIAN, {}],
    [header("AC1021", "ANSI_936"), "utf-8", CHINESE, {}],
    [header("AC1015", "ANSI_1252"), "windows-1251", RUSSIAN, { encoding: "windows-1251" }],
    [undefined, "windows-1251", RUSSIAN, {}],
    [undefined, "gbk", CHINESE, {}],
    [undefined, "utf-8", RUSSIAN, {}],
  ])("reads %j saved as %s", async (head, encoding, text, settings) => {
    const drawing = await readDrawing(dxf([`0 TEXT|8 ${text}|1 ${text}`], { header: head }), { encoding, settings });
    expect([drawing.features[0].name, drawing.features[0].look.group, drawing.settings.encoding]).toEqual([
      text,
      text,
      encoding,
    ]);
  });

  it("joins a character that two pieces of an MTEXT part", async () => {
    const content = dxf(["0 MTEXT|3 \xb5\xc0\xc2|1 \xb7"], { header: header("AC1015", "ANSI_936") });
    expect((await readDrawing(content, { encoding: "latin1" })).features[0].name).toBe("道路");
  });

  it("warns of text that is not in the declared encoding", async () => {
    const content = dxf([`0 TEXT|1 ${RUSSIAN}`], { header: header("AC1021", "ANSI_1251") });
    expect((await readDrawing(content, { encoding: "windows-1251" })).notes).toEqual({ cadGarbledText: { count: 1 } });
  });
});

describe("a file as other programs save it", () => {
  const clean = dxf(["0 POINT|8 Ось|10 528400.125|20 -0.5|30 21"], { header: ["9 $ACADVER|1 AC1021"] });

  it.each([
    ["with line feeds", clean.replaceAll("\r", "")],
    ["with carriage returns", clean.replaceAll("\n", "")],
    ["with doubled carriage returns", clean.replaceAll("\r", "\r\r")],
    ["with a byte order mark", `\ufeff${clean}`],
    ["as UTF-16", iconv.encode(clean, "utf-16le", { addBOM: true })],
    ["after empty lines and a comment", `\r\n\r\n${tags("999 made by hand")}${clean}`],
    ["with padded lines", clean.replace(/^(.+)\r$/gm, "  $1 \r")],
    ["in lower case", clean.replace(/^[A-Z]+\r$/gm, (word) => word.toLowerCase())],
    ["with decimal commas", clean.replaceAll(".", ",")],
    ["with exponents", clean.replace("528400.125", "+5.28400125E+005").replace("-0.5", "-.5")],
    ["without EOF", clean.replace(tags("0 EOF"), "")],
    ["with something after EOF", `${clean}\x1a\0\0junk`],
  ])("reads the same %s", async (_, content) => {
    const [point] = (await readDrawing(content)).features;
    expect(point).toMatchObject({ look: { group: "Ось" }, vertices: [{ east: 528400.125, north: -0.5, height: 21 }] });
  });

  it("finds blocks and layers that come after the entities", async () => {
    const late = tags(
      "0 SECTION|2 BLOCKS|0 BLOCK|2 B|0 LINE|11 1|0 ENDBLK|0 ENDSEC|0 SECTION|2 TABLES|0 LAYER|2 0|62 1|0 ENDSEC|0 EOF",
    );
    const [line] = (await readDrawing(dxf(["0 INSERT|2 B"]).replace(tags("0 EOF"), late))).features;
    expect([line.shape, line.look.colour]).toEqual(["line", "#ff0000"]);
  });
});
