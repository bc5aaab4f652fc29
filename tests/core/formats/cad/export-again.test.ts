import { expect, it } from "vitest";
import { stylerOf } from "#core/survey/style/appearance.ts";
import { dxfRecords, exported } from "#tests/core/formats/write/support.ts";
import { block, dxf, LINE, readDrawing } from "./support.ts";

async function again(content) {
  const { table } = await readDrawing(content);
  const { text } = await exported("dxf", [{ name: "Plan", table, coordinates: "grid", system: null }]);
  return { table, all: (type) => dxfRecords(text).filter((record) => record.type === type) };
}

const tagged = (flags) =>
  dxf(
    [`0 INSERT|8 Marks|2 MH|66 1|10 5|20 5|30 21|0 ATTRIB|8 Marks|2 NAME|1 MH1|10 6|20 5|40 1|70 ${flags}|0 SEQEND`],
    {
      blocks: [block("MH", LINE)],
    },
  );

it.each([
  ["shown", 0, ["MH1"], ""],
  ["hidden", 1, ["MH1", "21.000", "MH"], "MH1"],
])("letters a block whose name is %s once, in a DXF and on the map", async (_, flags, texts, onMap) => {
  const { table, all } = await again(tagged(flags));
  expect(all("TEXT").map((text) => text[1])).toEqual(texts);
  const style = { colour: "#000000", labels: ["name"] };
  const { labelAt } = stylerOf(table, style, { system: null, geographic: false }, { paper: "#ffffff", ink: "#000000" });
  expect(labelAt(table.count - 1)).toBe(onMap);
});

it("adds no labels to a drawing's points that have a mark", async () => {
  const { all } = await again(dxf(["0 POINT|8 Spots|10 5|20 5|30 21"], { header: ["9 $PDMODE|70 3"] }));
  expect([all("POINT").length, all("TEXT")]).toEqual([1, []]);
});

it("keeps a layer from plotting", async () => {
  const tables = ["0 TABLE|2 LAYER", "0 LAYER|2 Aids|62 1|290 0", "0 LAYER|2 Roads|62 1", "0 ENDTAB"];
  const { all } = await again(dxf([`${LINE}|8 Aids`, `${LINE}|8 Roads`], { tables }));
  expect(all("LAYER").flatMap((layer) => (layer[290] === "0" ? layer[2] : []))).toEqual(["Aids"]);
});
