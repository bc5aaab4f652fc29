import { randomUUID } from "node:crypto";
import { afterAll, beforeAll, expect, it, vi } from "vitest";
import { ERRORS } from "#core/contract/errors.ts";
import { starterSet } from "#core/survey/codes/starter-set.ts";
import { measureLayer } from "#server/layers/measuring.ts";
import { archiveOf, restore } from "./support/archives.ts";
import type { Client } from "./support/client.ts";
import { editing, featuresIn, spot } from "./support/editing.ts";
import { createOffice } from "./support/office.ts";
import { visitorOf } from "./support/shares.ts";
import { createSite, exportedRows, FOOTPRINT, ROWS } from "./support/site.ts";
import { TestServer } from "./support/test-server.ts";

let server: TestServer;
let client: Client;
let colleague: Client;
beforeAll(async () => {
  const office = await createOffice((server = await TestServer.start()));
  [client, colleague] = [office.owner, await office.add("editor")];
});
afterAll(() => server.remove());

const edit = (layer, ...changes) => client.call("editLayer", editing(layer, ...changes));
const setUp = (layer, setup) => client.call("setUpLayer", { params: layer, body: { setup } });
const noteOf = async (key, input) => (await client.attempt(key, input)).data.note;
const valuesIn = async ({ version }) => (await featuresIn(client, version)).map(({ attributes }) => attributes);
const codeSet = starterSet("en-US", "Set");

async function createPipes(more = {}) {
  const { id: projectId, system } = await client.createProject(randomUUID(), 4547);
  const columns = [
    { name: "Depth", type: "number" },
    { name: "Material", type: "choice", choices: ["PVC", "铸铁"] },
  ];
  const features = [spot(5, "MH1", { attributes: { Depth: "1.20", Material: "铸铁" } }).feature];
  const body = { clientId: randomUUID(), projectId, name: "Pipes", system, setup: { columns }, features, ...more };
  return { body, layer: await client.call("createLayer", { body: body as never }) };
}

it("makes a layer once, with typed columns, and checks what is put into it", async () => {
  const { body, layer } = await createPipes();
  expect(await client.call("createLayer", { body: body as never })).toEqual(layer);
  expect(await client.layers(body.projectId)).toMatchObject([
    { nextFeatureId: 2, version: { cause: "create", count: 1 } },
  ]);
  const refusal = async (more) => (await noteOf("editLayer", editing(layer, spot(1, "MH1", more)))).code;
  expect(await refusal({ attributes: { Depth: "1,2" } })).toBe("valueNotNumber");
  expect(await refusal({ attributes: { Material: "Wood" } })).toBe("valueNotChoice");
  expect(await refusal({ attributes: { Deep: "1" } })).toBe("columnNotInLayer");
  expect(await refusal({ shape: "area" })).toBe("featureTooFewVertices");
  expect((await noteOf("editLayer", editing(layer, spot(1, "A"), spot(1, "B")))).code).toBe("featureTwice");
  expect(await valuesIn(layer)).toEqual([{ Depth: "1.20", Material: "铸铁" }]);
});

it("draws into an empty layer that is not placed", async () => {
  const { layer } = await createPipes({ features: undefined, setup: undefined, system: null });
  expect([layer.version.bounds, await featuresIn(client, layer.version)]).toEqual([null, []]);
  const { version } = await edit(layer, spot(2 ** 31, "First"));
  expect(version).toMatchObject({ count: 1, bounds: [541300.25, 3362500.5, 541300.25, 3362500.5], footprint: null });
});

it("renames, reorders, drops and brings back columns, under an edit that began before", async () => {
  const { layer } = await createPipes();
  const [depth, material] = layer.version.setup.columns;
  await setUp(layer, { columns: [material, { ...depth, name: "Глубина" }] });
  const edited = await edit(layer, spot(2, "MH2", { attributes: { Depth: "3" } }));
  expect((await valuesIn(edited)).map(Object.entries)).toEqual([
    [
      ["Material", "铸铁"],
      ["Глубина", "1.20"],
    ],
    [
      ["Material", ""],
      ["Глубина", "3"],
    ],
  ]);
  await setUp(layer, { columns: [material] });
  const again = await setUp(layer, { columns: [{ name: "Depth", type: "text" }] });
  expect(await valuesIn(again)).toEqual([{ Depth: "" }, { Depth: "" }]);
  expect(await valuesIn(await setUp(layer, { columns: [depth] }))).toEqual([{ Depth: "1.20" }, { Depth: "3" }]);

  const attempt = (columns, more = {}) =>
    client.attempt("setUpLayer", { params: layer, body: { setup: { columns }, ...more } });
  const unfit = { code: "columnValuesUnfit", params: { unfit: 2, value: "1.20", feature: "MH1" } };
  expect((await attempt([{ ...depth, type: "date" }])).data.note).toMatchObject(unfit);
  expect((await attempt([depth, { name: "Depth", type: "text" }])).data.note.code).toBe("columnNamedTwice");
  expect((await attempt([], { baseVersionId: layer.version.id })).code).toBe(ERRORS.setupClash.code);
});

it("keeps a setup through archives, shares, the trash and a new file", async () => {
  const { project, layer } = await createSite(client);
  const columns = [{ name: "Depth", type: "number" }];
  const set = await setUp(await setUp(layer, { codeSet }), { columns });
  const look = { dashes: [1, 2] };
  const { version } = await edit(
    set,
    spot(2, "Own", { look, attributes: { Depth: "2" } }),
    spot(3, "Coded", { code: codeSet.rules[0].code }),
  );
  const features = await featuresIn(client, version);
  expect(features.slice(1)).toMatchObject([
    { look, attributes: { Depth: "2" } },
    { look: { colour: codeSet.rules[0].colour } },
  ]);

  const { style } = await client.call("updateLayer", { params: layer, body: { style: { opacity: 0.5 } } });
  const link = async (frozen) => {
    const body = {
      kind: "project",
      subjectId: project.id,
      rights: "view",
      layers: { ids: [layer.id], frozen },
    } as const;
    return visitorOf(await client.call("createShare", { body }), client);
  };
  const [frozen, live] = [await link(true), await link(false)];
  const { admin } = server;
  const [copy] = await admin.layers((await restore(admin, await archiveOf(client, project.id))).project.id);
  expect([copy.style, copy.version.setup]).toEqual([style, version.setup]);
  expect(await featuresIn(admin, copy.version)).toEqual(features);
  expect((await admin.call("editLayer", editing(copy, { id: 2, feature: null }, spot(50, "More")))).version.count).toBe(
    3,
  );

  await client.call("deleteLayer", { params: layer });
  expect((await client.call("restoreLayer", { params: layer })).version.setup).toEqual(version.setup);
  const asking = await client.importFile(
    project.id,
    "points.csv",
    "Name,Northing,Easting,Elevation,Depth,Crew\nR,3362401,541201,20,4.5,Li\n",
  );
  await client.runImport(asking.id, { settings: {}, replaceLayerId: layer.id });
  const [replaced] = await client.layers(project.id);
  expect(replaced.version.setup).toMatchObject({ codeSet, columns: [columns[0], { name: "Crew" }] });
  expect(await featuresIn(live, replaced.version)).toMatchObject([{ attributes: { Depth: "4.5", Crew: "Li" } }]);
  expect(await featuresIn(frozen, version)).toEqual(features);
  for (const visitor of [frozen, live])
    expect((await visitor.call("listSharedLayers")).items[0].style.opacity).toBe(0.5);
  await client.call("deleteLayer", { params: layer });
  await client.call("purgeEntries", { body: { ids: [layer.id] } });
});

it("lets a feature keep a flaw that its file gave it, and takes no new one", async () => {
  const { project, layer } = await createSite(client);
  await setUp(layer, { columns: [{ name: "Depth", type: "number" }] });
  const text = "Name,Northing,Easting,Elevation,Depth\nR,3362401,541201,20,n/a\n";
  const asking = await client.importFile(project.id, "points.csv", text);
  await client.runImport(asking.id, { settings: {}, replaceLayerId: layer.id });
  const renamed = await edit((await client.layers(project.id))[0], spot(4, "R2", { attributes: { Depth: "n/a" } }));
  const worse = editing(renamed, spot(4, "R2", { attributes: { Depth: "deep" } }));
  expect((await noteOf("editLayer", worse)).code).toBe("valueNotNumber");
});

it("saves without reading the base, counts exactly, and draws the bounds in afterwards", async () => {
  const { project, layer } = await createSite(client);
  const { platform } = server.running;
  const reads = vi.spyOn(platform.tasks, "runForRequest");
  const stray = await edit(layer, spot(9, "Stray", { vertices: [{ north: 3400000, east: 541200.5, height: null }] }));
  const gone = await edit(stray, { id: 9, feature: null }, { id: 77, feature: null }, { id: 1, feature: null });
  const back = await edit(gone, spot(1, "A", { vertices: [{ north: 3362400.12, east: 541200.5, height: 21 }] }));
  expect([stray, gone, back].map(({ version }) => version.count)).toEqual([4, 2, 3]);
  expect(reads.mock.calls.filter(([, input]) => JSON.stringify(input).includes("Stray"))).toEqual([]);
  reads.mockRestore();
  const { items } = await client.call("listActivity", { params: project, query: {} });
  expect(items.filter(({ action }) => action === "edited")).toHaveLength(1);

  await measureLayer(platform, layer.id);
  expect((await client.layers(project.id))[0].version.bounds).toEqual([541200.5, 3362400.12, 541260.25, 3362450]);
  expect((await client.call("getProject", { params: project })).footprint).toEqual(
    FOOTPRINT.map((edge) => expect.closeTo(edge, 7)),
  );
});

it("takes a bulk edit, and names the limit of one", async () => {
  const { layer } = await createSite(client);
  const deleting = (length) => Array.from({ length }, (_, at) => ({ id: at + 1, feature: null }));
  const params = { limit: 100_000, given: 100_001 };
  const input = editing(layer);
  const body = { ...input.body, changes: deleting(100_001) };
  expect(await noteOf("editLayer", { ...input, body })).toMatchObject({ code: "editTooLarge", params });
  expect((await edit(layer, ...deleting(9000))).version).toMatchObject({ count: 0, bounds: null });
});

it("sends only the changes since a version that the caller has", async () => {
  const { layer } = await createSite(client);
  const first = await edit(layer, spot(1, "One"));
  const { version } = await edit(await edit(first, spot(2, "Two")), spot(2, "Three"));
  async function content(of, query) {
    const { since, changes } = await client.call("getLayerContent", { params: of, query });
    return [since, changes.map(({ feature }) => feature.name)];
  }
  expect(await content(version, { since: first.version.id })).toEqual([first.version.id, ["Two", "Three"]]);
  expect(await content(version, { changes: "last" })).toEqual([undefined, ["One", "Three"]]);
  expect(await content(first.version, { since: version.id })).toEqual([undefined, ["One"]]);
});

it("tells who did what, and takes a restore for a change to just the features that it alters", async () => {
  const { layer } = await createSite(client);
  const first = await edit(layer, spot(1, "One"), spot(8, "New"), { id: 3, feature: null });
  const second = await colleague.call("editLayer", editing(first, spot(2, "Theirs")));
  const restoring = (query) => client.attempt("restoreLayerVersion", { params: first.version, query });
  expect((await restoring({ unlessOthersAfter: 2 })).code).toBe(ERRORS.changedByOthers.code);
  const restored = (await restoring({ unlessOthersAfter: 3 })).data;

  const { items } = await client.call("listLayerHistory", { params: layer, query: {} });
  const [me, them] = await Promise.all([client, colleague].map(async (each) => (await each.call("getCustomer")).name));
  expect(items.map(({ cause, author, tally }) => [cause, author, tally])).toEqual([
    ["restore", me, null],
    ["edit", them, { added: 0, changed: 1, deleted: 0 }],
    ["edit", me, { added: 1, changed: 1, deleted: 1 }],
    ["import", me, null],
  ]);
  async function changed({ version }) {
    const page = await client.call("getVersionChanges", { params: version, query: {} });
    return page.items.map(({ before, after }) => [before?.name, after?.name]);
  }
  expect(await changed(first)).toEqual([
    ["A", "One"],
    [undefined, "New"],
    ["C", undefined],
  ]);
  expect(await changed(restored)).toEqual([["Theirs", "Б"]]);

  expect((await colleague.attempt("editLayer", editing(second, spot(2, "Late")))).code).toBe(ERRORS.editClash.code);
  const last = await client.call("getLastChanges", { params: layer, body: { featureIds: [2] } });
  expect(last.changes).toMatchObject([{ featureIds: [2], author: me }]);
  expect((await colleague.call("editLayer", editing(second, { id: 8, feature: null }))).version.count).toBe(2);
});

it("lists, adds, changes and deletes spots, lines and areas by script", async () => {
  const { project, layer } = await createSite(client);
  const [layerId, at] = [layer.id, (north, east) => ({ north: 3362400 + north, east: 541200 + east })];
  await client.call("addColumn", { body: { layerId, column: { name: "Depth", type: "number" } } });
  const adding = {
    layerId,
    clientId: randomUUID(),
    features: [{ name: "S", attributes: { Depth: "1" }, vertices: [at(0.12345, 1)] }],
  };
  const added = await Promise.all([
    client.call("addSpots", { body: adding }),
    client.call("addSpots", { body: adding }),
    colleague.call("addLines", { body: { layerId, features: [{ vertices: [at(0, 0), at(5, 5)] }] } }),
    colleague.call("addAreas", {
      body: { layerId, features: [{ vertices: [at(0, 0), at(5, 5), at(5, 0), at(0, 0)] }] },
    }),
  ]);
  const [id, again, line, area] = added.map(({ ids }) => ids[0]);
  expect([again, [id, line, area].sort((a, b) => a - b)]).toEqual([id, [4, 5, 6]]);

  await client.call("changeColumn", { body: { layerId, name: "Depth", column: { name: "Invert" } } });
  await client.call("changeSpots", {
    body: {
      layerId,
      features: [
        { id, code: "MH" },
        { id: 1, attributes: { Invert: "2" } },
      ],
    },
  });
  expect((await noteOf("deleteSpots", { body: { layerId, ids: [line] } })).code).toBe("featureMissing");
  await client.call("deleteLines", { body: { layerId, ids: [line] } });
  const { version } = (await client.call("deleteAreas", { body: { layerId, ids: [area] } })).layer;
  const rows = await exportedRows(client, project.id, { versionId: version.id });
  expect(rows).toEqual([`${ROWS[0]},2`, `${ROWS[1]},`, `${ROWS[2]},`, "S,3362400.12345,541201,,MH,1"]);
  const page = await client.call("listSpots", { query: { layerId, pageSize: 3, page: 2 } });
  expect(page).toMatchObject({ total: 4, items: [{ id, attributes: { Invert: "1" } }] });

  const stale = { layerId, baseVersionId: layer.version.id, features: [{ id: 1, name: "Late" }] };
  expect((await client.attempt("changeSpots", { body: stale })).code).toBe(ERRORS.editClash.code);
  await client.call("putCodeType", { body: { layerId, rule: { ...codeSet.rules[0], code: "CP", aliases: [] } } });
  const codes = await client.call("listCodeTypes", { query: { layerId } });
  expect(codes).toMatchObject({ items: [{ code: "CP", count: 2 }], unknown: [{ text: "树" }, { text: "MH" }] });
});
