import * as acad from "@node-projects/acad-ts";
import { expect, it } from "vitest";
import { dwgOf, fixtureAsDwg } from "./dwg-files.ts";
import { dxf, EXPECTED, expectAsEzdxf, LINE, places, readDrawing } from "./support.ts";

const readDwg = (bytes, settings = {}) => readDrawing(bytes, { name: "plan.dwg", settings });
const line = () => Object.assign(new acad.Line(), { endPoint: new acad.XYZ(1, 0, 0) });

function documentWith(...entities) {
  const document = new acad.CadDocument();
  for (const entity of entities) document.modelSpace.entities.add(entity);
  return document;
}

it.each(["AC1014", "AC1015", "AC1018", "AC1021", "AC1024", "AC1027", "AC1032"])(
  "draws %s as ezdxf draws the DXF",
  async (release) => {
    const { flattened, notes } = await readDwg(fixtureAsDwg(release));
    // The library has no helix.
    for (const layer of Object.keys(EXPECTED.layers)) if (layer !== "helix") expectAsEzdxf(flattened, layer);
    expect(notes.cadDwgUnread).toBeUndefined();
  },
);

it.each(["AC1015", "AC1032"])("leaves an attribute of %s where it lies, and keeps CASS's code", async (release) => {
  const block = new acad.BlockRecord("GC200");
  block.entities.add(line());
  const insert = Object.assign(new acad.Insert(block), { insertPoint: new acad.XYZ(500, 300, 21.5), xScale: 2 });
  const place = new acad.XYZ(501, 300, 21.5);
  insert.attributes.push(
    Object.assign(new acad.AttributeEntity(), { tag: "HEIGHT", value: "21.50", insertPoint: place, height: 1 }),
  );
  Object.assign(insert.attributes[0], { owner: insert, handle: 0x900 });
  const document = documentWith(insert);
  const application = document.appIds.tryAdd(new acad.AppId("SOUTH"));
  insert.extendedData.addWithRecords(application, [new acad.ExtendedDataString("202101")]);

  const [stroke, text, point] = (await readDwg(dwgOf(document, release))).features;
  expect([places(stroke).flat(), places(text).flat()]).toEqual([
    [500, 300, 502, 300],
    [501, 300, 501, 301],
  ]);
  expect(point).toMatchObject({
    code: "202101",
    attributes: { block: "GC200", HEIGHT: "21.50" },
    vertices: [{ height: 21.5 }],
  });
});

it("takes colours, weights, dashes and hidden layers, and counts what it leaves out", async () => {
  const dashed = new acad.LineType("DASHED");
  for (const length of [2, -1]) dashed.addSegment(Object.assign(new acad.LineTypeSegment(), { length }));
  const layer = Object.assign(new acad.Layer("Fence"), {
    color: new acad.Color(1),
    isOn: false,
    lineWeight: 50,
    lineType: dashed,
  });
  // The library's writer exchanges red and blue.
  const document = documentWith(
    Object.assign(line(), { layer }),
    Object.assign(line(), { color: new acad.Color(18, 52, 18) }),
    new acad.Ray(),
  );
  document.paperSpace.entities.add(line());
  document.header.insUnits = 6;
  const { features, hiddenGroups, notes, unitHint } = await readDwg(dwgOf(document, "AC1032"));
  expect(features.map(({ look }) => look)).toEqual([
    { group: "Fence", colour: "#ff0000", weight: 0.5, dashes: [2, 1] },
    { group: "0", colour: "#123412" },
  ]);
  expect([hiddenGroups, unitHint, notes.RAY.count, notes.cadPaperSpace.count]).toEqual([["Fence"], "metre", 1, 1]);
});

it("reads text in the file's code page, or in the one that the user chooses", async () => {
  const document = documentWith(Object.assign(new acad.TextEntity(), { value: "Опора", height: 1 }));
  document.header.codePage = "ANSI_1251";
  const bytes = dwgOf(document, "AC1015");
  const [declared, chosen] = [await readDwg(bytes), await readDwg(bytes, { encoding: "windows-1252" })];
  expect([declared.features[0].name, declared.settings.encoding, chosen.features[0].name]).toEqual([
    "Опора",
    "windows-1251",
    "Îïîðà",
  ]);
});

it.each([
  ["an old release", `AC1009${"\0".repeat(200)}`, { code: "cadDwgRelease", params: { release: "AC1009" } }],
  ["a future release", `AC1040${"\0".repeat(200)}`, { code: "cadDwgRelease", params: { release: "AC1040" } }],
  ["a bare signature", "AC1015", { code: "cadDwgDamaged" }],
  ["a DXF", dxf([LINE]), { code: "cadMisnamed", params: { extension: "dxf" } }],
  ["a table", "P1,1,2,3", { code: "cadNotDwg" }],
])("refuses %s", (_, content, refusal) => expect(readDwg(content)).rejects.toMatchObject(refusal));

it.each(["AC1015", "AC1032"])("refuses %s that is cut in half", async (release) => {
  const bytes = fixtureAsDwg(release);
  await expect(readDwg(bytes.subarray(0, bytes.length >> 1))).rejects.toMatchObject({ code: "cadDwgDamaged" });
});
