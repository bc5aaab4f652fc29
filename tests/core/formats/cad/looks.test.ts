import { Color } from "@node-projects/acad-ts";
import { describe, expect, it } from "vitest";
import { block, dxf, LINE, places, readDrawing } from "./support.ts";

const tables = [
  "0 LTYPE|2 Dashed|49 2|49 -1",
  "0 LTYPE|2 LATE|49 -0.5|49 0|49 -0.25|49 -0.25|49 3",
  "0 LAYER|2 Road|62 1|6 DASHED|370 35",
  "0 LAYER|2 Water|62 5|420 1193046",
  "0 LAYER|2 Off|62 -3",
  "0 LAYER|2 Frozen|62 4|70 1",
  "0 LAYER|2 Unused|62 -1",
];
const looksOf = async (entities, more = {}) =>
  (await readDrawing(dxf(entities, { tables, ...more }))).features.map(({ look }) => look);

it("takes a look from the layer, whatever its letter case, unless the entity has its own", async () => {
  const entities = [
    `${LINE}|8 ROAD`,
    `${LINE}|8 Road|62 3|6 Continuous|370 -3`,
    `${LINE}|8 Water|6 late|48 2`,
    `${LINE}|8 New`,
  ];
  expect(await looksOf(entities, { header: ["9 $LTSCALE|40 0.5"] })).toEqual([
    { group: "Road", colour: "#ff0000", weight: 0.35, dashes: [1, 0.5] },
    { group: "Road", colour: "#00ff00" },
    { group: "Water", colour: "#123456", dashes: [0, 0.5, 3, 0.5] },
    { group: "New", colour: "ink" },
  ]);
});

it("works out the indexed colours that acad-ts lists", async () => {
  // Its list has slips in the darker shades, and from 145 on.
  const indexes = [1, 2, 3, 4, 5, 6, 8, 9, ...Array.from({ length: 130 }, (_, i) => 10 + i).filter((i) => i % 10 < 6)];
  const looks = await looksOf(indexes.map((index) => `${LINE}|62 ${index}`));
  const errors = looks.map(({ colour }, i) => {
    const listed = Color.getIndexRGB(indexes[i]);
    return Math.max(...Buffer.from(colour.slice(1), "hex").map((level, k) => Math.abs(level - listed[k])));
  });
  expect(indexes.filter((_, i) => errors[i] > 2)).toEqual([]);
});

it("passes layer 0 and BYBLOCK down through blocks", async () => {
  const byBlock = "62 0|6 BYBLOCK|370 -2";
  const blocks = [block("IN", LINE, `${LINE}|${byBlock}`, `${LINE}|8 Water`), block("OUT", `0 INSERT|2 IN|${byBlock}`)];
  expect((await looksOf(["0 INSERT|2 OUT|8 Road|62 2|370 100|6 Continuous"], { blocks })).slice(0, 3)).toEqual([
    { group: "Road", colour: "#ff0000", weight: 0.35, dashes: [2, 1] },
    { group: "Road", colour: "#ffff00", weight: 1 },
    { group: "Water", colour: "#123456" },
  ]);
});

it("hides all of a block on a frozen layer, but only its layer 0 on one that is off", async () => {
  const blocks = [block("B", LINE, `${LINE}|8 Water`)];
  const { features, hiddenGroups } = await readDrawing(
    dxf(["0 INSERT|2 B|8 Off", "0 INSERT|2 B|8 Frozen"], { tables, blocks }),
  );
  expect(features.map(({ look }) => look.group)).toEqual(["Off", "Water", "Off", "Frozen", "Frozen", "Frozen"]);
  expect(hiddenGroups).toEqual(["Off", "Frozen"]);
});

describe("a block reference", () => {
  const attribute = (tag, value, flags = 0) => `0 ATTRIB|10 11|20 20|40 1|1 ${value}|2 ${tag}|70 ${flags}`;
  const blocks = [
    block("PEG", "0 POINT|10 0|20 0", LINE, "0 ATTDEF|1 default|2 NAME|70 0", "0 ATTDEF|1 fixed|2 KIND|70 2"),
    block("SHEET", "0 LINE|10 528400|20 3375600|11 528500|21 3375600"),
    block("*U7", LINE),
  ];
  const read = async (...entities) => (await readDrawing(dxf(entities, { blocks }))).features;

  it("is one point with its exact place and attributes, beside its symbol", async () => {
    const attributes = [attribute("NAME", "007"), attribute("H", "21.50", 1), attribute("H", "x", 1)];
    const features = await read(
      ["0 INSERT|2 PEG|66 1|10 10.123456789|20 20|30 21.5", ...attributes, "0 SEQEND"].join("|"),
    );
    expect(features.map(({ shape, name, code }) => `${shape} ${name} ${code}`)).toEqual([
      "line  PEG",
      "text fixed PEG",
      "text 007 PEG",
      "point 007 PEG",
    ]);
    expect(features[3]).toMatchObject({
      attributes: { NAME: "007", H: "21.50", H_2: "x" },
      vertices: [{ east: 10.123456789, height: 21.5 }],
    });
  });

  it("has no point far from all that it draws", async () => {
    expect((await read("0 INSERT|2 SHEET|10 0|20 0")).map(places)).toEqual([
      [
        [528400, 3375600],
        [528500, 3375600],
      ],
    ]);
  });

  it("takes CASS's code before its block's name, as other entities do", async () => {
    const south = (code) => `1001 OTHER|1000 no|1001 SOUTH|1000 ${code}`;
    const features = await read(`0 INSERT|2 PEG|${south(202101)}`, `${LINE}|${south(164300)}`);
    expect(features.slice(-2).map(({ code, attributes }) => [code, attributes.block])).toEqual([
      ["202101", "PEG"],
      ["164300", ""],
    ]);
  });

  it("is named after the dynamic block that it is a variant of", async () => {
    const records = ["0 BLOCK_RECORD|5 A1|2 Gate", "0 BLOCK_RECORD|5 A2|2 *U7|1001 AcDbBlockRepBTag|1070 1|1005 A1"];
    expect((await readDrawing(dxf(["0 INSERT|2 *U7"], { blocks, tables: records }))).features[1].code).toBe("Gate");
  });
});

it("counts everything that it leaves out", async () => {
  const blocks = [
    block("B", "0 3DSOLID"),
    "0 BLOCK|2 Base|70 4|1 base.dwg|0 ENDBLK",
    block("*Paper_Space0", LINE, "0 VIEWPORT"),
  ];
  const paper = "0 POLYLINE|67 1|66 1|0 VERTEX|10 1|20 1|0 SEQEND";
  const entities = [
    LINE,
    paper,
    "0 IMAGE",
    "0 ACAD_PROXY_ENTITY|62 x",
    "0 INSERT|2 B|70 2|44 5",
    "0 INSERT|2 Base",
    "0 INSERT|2 Gone",
  ];
  const { notes, skipped } = await readDrawing(
    dxf([...entities, `${LINE}|60 1`, "0 CIRCLE|40 0", "0 POINT|10 1e20", "0 DIMENSION"], { blocks }),
  );
  expect(notes).toEqual({
    "3DSOLID": { type: "3DSOLID", count: 2 },
    IMAGE: { type: "IMAGE", count: 1 },
    ACAD_PROXY_ENTITY: { type: "ACAD_PROXY_ENTITY", count: 1 },
    DIMENSION: { type: "DIMENSION", count: 1 },
    cadExternalBlocks: { count: 1, list: "Base × 1" },
    cadMissingBlocks: { count: 1, list: "Gone × 1" },
    cadShapeless: { count: 2, list: "CIRCLE × 1, POINT × 1" },
    cadInvisible: { count: 1, list: "LINE × 1" },
    cadPaperSpace: { count: 2 },
  });
  expect(skipped).toBe(12);
});

it("gives $INSUNITS as a hint, and scales nothing by it", async () => {
  const { unitHint, features } = await readDrawing(dxf([LINE], { header: ["9 $INSUNITS|70 4"] }));
  expect([unitHint, places(features[0])[1]]).toEqual(["millimetre", [1, 0]]);
});
