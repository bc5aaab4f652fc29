import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { formatById } from "#core/formats/registry.ts";
import { Refusal } from "#core/geodesy/refusal.ts";
import { fixtureAsDwg } from "./dwg-files.ts";
import { block, dxf, fixture, LINE, readDrawing } from "./support.ts";

const chain = (length, copies, leaf = LINE) => [
  block("B0", leaf),
  ...Array.from({ length }, (_, i) => block(`B${i + 1}`, ...Array(copies).fill(`0 INSERT|2 B${i}`))),
];
const LONG_LINE = `0 LWPOLYLINE${"|10 1|20 2".repeat(1000)}`;
const MANY_LOOPS = `0 HATCH|70 1|91 1${"|92 2|10 0|20 0|10 1|20 0|10 0|20 1".repeat(50_000)}`;

it.each([
  ["a table", "P1,1,2,3\r\n", { code: "cadNotDxf" }],
  ["a list of numbers", "1\r\n2\r\n3\r\n4\r\n", { code: "cadNotDxf" }],
  ["a DWG", "AC1027\0\0\0", { code: "cadMisnamed", params: { extension: "dwg" } }],
  ["a cut file", dxf([LINE, LINE]).slice(0, -30), { code: "cadCut" }],
  ["a lost line", dxf([LINE, LINE]).replace("21\r\n", ""), { code: "cadNotATag", line: 15 }],
  ["NaN", dxf([LINE, "0 POINT|10 nan"]), { code: "cadNotANumber", params: { value: "nan", type: "POINT" }, line: 18 }],
  ["infinity", dxf(["0 CIRCLE|40 1e999"]), { code: "cadNotANumber", line: 8 }],
  ["a missing number", dxf(["0 POINT|10 |20 5"]), { code: "cadNotANumber" }],
  [
    "blocks in a loop",
    dxf(["0 INSERT|2 A"], { blocks: [block("A", "0 INSERT|2 B"), block("B", LINE, "0 INSERT|2 a")] }),
    { code: "cadBlockLoop", params: { blocks: "A → B → A" } },
  ],
  ["blocks 5,000 deep", dxf(["0 INSERT|2 B5000"], { blocks: chain(5000, 1) }), { code: "cadBlocksTooDeep" }],
  ["a block bomb", dxf(["0 INSERT|2 B40"], { blocks: chain(40, 10) }), { code: "cadTooManyEntities" }],
  ["a bomb of long lines", dxf(["0 INSERT|2 B5"], { blocks: chain(5, 10, LONG_LINE) }), { code: "cadTooManyVertices" }],
  ["a huge array", dxf(["0 INSERT|2 None|70 32767|71 32767|44 1|45 1"]), { code: "cadTooManyEntities" }],
  ["a hatch of 50,000 loops", dxf([MANY_LOOPS]), { code: "cadTooIntricate" }],
  ["an empty drawing", dxf([]), { code: "cadEmpty" }],
  ["a drawing on paper only", dxf([`${LINE}|67 1`]), { code: "cadOnlyPaperSpace" }],
  ["a drawing of solids only", dxf(["0 3DSOLID"]), { code: "cadNothingDrawn", params: { list: "3DSOLID" } }],
])("refuses %s", (_, content, refusal) => expect(readDrawing(content)).rejects.toMatchObject(refusal));

it.each(["dxf", "dwg"])("refuses a huge %s unread", async (id) => {
  const read = await formatById(id).loadVectorReader();
  await expect(read({ sources: [{ name: "a", size: 2 ** 30 }], settings: {} })).rejects.toMatchObject({
    code: "cadFileTooLarge",
  });
});

it("goes by the vertices that are there, not by their stated count", async () => {
  const mesh = "0 POLYLINE|70 16|71 30000|72 30000|0 VERTEX|70 64|0 SEQEND";
  const spline = "0 SPLINE|71 2000000000|72 2000000000|10 0|20 0|10 1|20 1";
  const { features, notes } = await readDrawing(dxf(["0 LWPOLYLINE|90 2000000000|10 0|20 0|10 1|20 1", mesh, spline]));
  expect([features.map(({ vertices }) => vertices.length), notes.cadShapeless.count]).toEqual([[2], 2]);
});

it("reads every number as Number does", async () => {
  const digits = (most) => fc.stringMatching(new RegExp(`^[0-9]{1,${most}}$`));
  const written = fc.sample(fc.tuple(fc.constantFrom("", "-"), digits(9), digits(24)), { seed: 4, numRuns: 2000 });
  const texts = written.map(([sign, whole, fraction]) => `${sign}${whole}.${fraction}`);
  const { table } = await readDrawing(dxf(texts.map((text) => `0 POINT|10 ${text}`)));
  expect([...table.east]).toEqual(texts.map((text) => Number(text) + 0));
});

/** True when it is read, and then every coordinate is a number. */
async function survives(bytes, name) {
  try {
    const { table } = await readDrawing(bytes, { name });
    expect(table.north.every(Number.isFinite) && table.east.every(Number.isFinite)).toBe(true);
    return true;
  } catch (error) {
    if (error instanceof Refusal) return false;
    throw error;
  }
}

describe.each([
  ["r12.dxf", fixture("r12.dxf"), 100],
  ["r2018.dxf", fixture("r2018.dxf"), 100],
  ["r2018-binary.dxf", fixture("r2018-binary.dxf"), 100],
  ["r2000.dwg", fixtureAsDwg("AC1015"), 25],
  ["r2007.dwg", fixtureAsDwg("AC1021"), 25],
  ["r2018.dwg", fixtureAsDwg("AC1032"), 25],
])("%s", (name, bytes, runs) => {
  const options = { seed: 4, numRuns: runs, endOnFailure: true };
  const place = fc.noBias(fc.nat(bytes.length - 1));

  it("is whole or refused, wherever it is cut", async () => {
    const { count } = (await readDrawing(bytes, { name })).table;
    const property = fc.asyncProperty(place, async (length) => {
      const cut = bytes.subarray(0, length);
      if (await survives(cut, name)) expect((await readDrawing(cut, { name })).table.count).toBe(count);
    });
    await fc.assert(property, options);
  });

  it("is read or refused, whichever bytes are altered", () => {
    const property = fc.asyncProperty(
      fc.array(fc.tuple(place, fc.nat(255)), { minLength: 1, maxLength: 6 }),
      async (changes) => {
        const altered = Uint8Array.from(bytes);
        for (const [at, byte] of changes) altered[at] = byte;
        await survives(altered, name);
      },
    );
    return fc.assert(property, options);
  });
});

it("reads or refuses a DXF whichever of its tags are altered or lost", () => {
  const lines = fixture("r2018.dxf").toString().split("\n");
  const [first, last] = [lines.indexOf("BLOCKS"), lines.indexOf("OBJECTS")].map((line) => line >> 1);
  const value = fc.constantFrom(
    null,
    "0",
    "-1",
    "1",
    "2",
    "0.5",
    "64",
    "1e-300",
    "1e-9",
    "1e300",
    "-1e300",
    "2147483647",
    "PAIR",
  );
  const change = fc.tuple(fc.noBias(fc.integer({ min: first, max: last })), value);
  const property = fc.asyncProperty(fc.array(change, { minLength: 5, maxLength: 40 }), async (changes) => {
    const altered = [...lines];
    for (const [tag, text] of changes) {
      if (text === null) altered[2 * tag] = "999";
      else if ((text === "PAIR") === (altered[2 * tag].trim() === "2")) altered[2 * tag + 1] = text;
    }
    await survives(altered.join("\n"), "plan.dxf");
  });
  return fc.assert(property, { seed: 4, numRuns: 150, endOnFailure: true });
});
