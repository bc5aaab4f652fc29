import { randomUUID } from "node:crypto";
import { afterAll, beforeAll, expect, it, vi } from "vitest";
import { ERRORS } from "#core/contract/errors.ts";
import { PointIndex } from "#core/survey/point-index.ts";
import { measureLayer } from "#server/layers/measuring.ts";
import type { Client } from "./support/client.ts";
import { createSite, exportedRows, FOOTPRINT, POINTS, ROWS } from "./support/site.ts";
import { TestServer } from "./support/test-server.ts";

let server: TestServer;
let client: Client;
beforeAll(async () => void (client = (server = await TestServer.start()).admin));
afterAll(() => server.remove());

const point = (id: number, name: string, north = 3362500.5, east = 541300.25) => ({
  id,
  feature: {
    id,
    shape: "point",
    name,
    code: "",
    attributes: {},
    vertices: [{ north, east, height: null, decimals: [1, 2, 0] }],
  },
});
const edit = (layer, changes, clientId = randomUUID()) =>
  client.attempt("editLayer", { params: layer, body: { clientId, baseVersionId: layer.version.id, changes } });
const history = async (layer) => (await client.call("listLayerVersions", { params: layer })).items;

it("merges edits to different features that were made at the same time", async () => {
  const { project, layer } = await createSite(client);
  await Promise.all([
    edit(layer, [{ id: 1, feature: null }]),
    edit(layer, [point(2, "Moved")]),
    edit(layer, [point(9, "New")]),
  ]);
  await measureLayer(server.running.platform, layer.id);
  const [newest] = await history(layer);
  expect(newest).toMatchObject({ number: 4, count: 3, bounds: [541230, 3362450, 541300.25, 3362500.5] });
  const rows = await exportedRows(client, project.id, { versionId: newest.id });
  expect(rows).toEqual(["Moved,3362500.5,541300.25,,", ROWS[2], "New,3362500.5,541300.25,,"]);
  expect(await exportedRows(client, project.id, { versionId: layer.version.id })).toEqual(ROWS);
});

it("refuses a clash on one feature, and takes the edit once its author has caught up", async () => {
  const { layer } = await createSite(client);
  const first = await edit(layer, [point(1, "Mine")]);
  expect((await edit(layer, [point(2, "Other"), point(1, "Theirs")])).code).toBe(ERRORS.editClash.code);
  const { version } = (await edit(first.data, [point(1, "Theirs")])).data;
  const { changes } = await client.call("getLayerContent", { params: version });
  expect(changes.map(({ feature }) => feature.name)).toEqual(["Mine", "Theirs"]);
});

it("applies a retried edit once", async () => {
  const { layer } = await createSite(client);
  const clientId = randomUUID();
  const send = () => edit(layer, [point(1, "Once")], clientId);
  const replies = [...(await Promise.all([send(), send()])), await send()];
  expect(replies.map(({ data }) => data.version.number)).toEqual([2, 2, 2]);
});

it("refuses an edit that began before the file was read again, and one that contradicts itself", async () => {
  const { layer, imported } = await createSite(client);
  expect((await edit(layer, [{ ...point(1, "A"), id: 2 }])).data.params).toEqual({ field: "changes.0.feature" });
  await client.runImport(imported.id, { settings: {}, replaceLayerId: layer.id });
  expect((await edit(layer, [point(1, "Late")])).code).toBe(ERRORS.editClash.code);
});

it("restores a replaced version, edits and all", async () => {
  const { project, layer } = await createSite(client);
  const edited = (await edit(layer, [{ id: 1, feature: null }])).data;
  const asking = await client.importFile(project.id, "points.csv", POINTS.split("\n").slice(0, 2).join("\n"));
  await client.runImport(asking.id, { settings: {}, replaceLayerId: layer.id });
  const { version } = await client.call("restoreLayerVersion", { params: edited.version });
  expect(version).toMatchObject({ number: 4, cause: "restore", count: 2 });
  expect(await exportedRows(client, project.id, { versionId: version.id })).toEqual(ROWS.slice(1));
});

it("keeps a stray point out of the footprint, by which the next file is judged", async () => {
  const project = await client.createProject("With a stray", 4547);
  const { id } = await client.importFile(
    project.id,
    "points.csv",
    `${POINTS}D,3362420.000,541240.000,,\nBASE,0,0,0,\n`,
  );
  await client.runImport(id, { settings: {} });
  const [{ version }] = await client.layers(project.id);
  expect(version).toMatchObject({ count: 5, footprint: FOOTPRINT.map((edge) => expect.closeTo(edge, 7)) });
});

it("gives a replacement's features new ids, and says which edits stay behind", async () => {
  const { project, layer, imported } = await createSite(client);
  const added = await edit(layer, [point(2, "Moved"), point(9, "Added")]);
  const edited = (await edit(added.data, [{ id: 9, feature: null }])).data;
  const params = { layer: layer.name, version: 3, edits: 2, steps: 0 };
  const warning = { code: "replacingLeavesEdits", level: "warning", params };
  const review = await client.call("reviewImport", { params: imported, body: { settings: {} } });
  expect(review.report.notes).toContainEqual(warning);

  const first = "NEW,3362401.000,541201.000,20.000,CP";
  const asking = await client.importFile(project.id, "points.csv", POINTS.replace("\n", `\n${first}\n`));
  expect(asking.reasons).toContainEqual(warning);
  const { report } = await client.runImport(asking.id, { settings: {}, replaceLayerId: layer.id });
  expect(report.notes).toContainEqual({ ...warning, code: "editsLeftBehind" });

  const [replaced] = await client.layers(project.id);
  const rows = ({ version }, featureIds) => exportedRows(client, project.id, { versionId: version.id, featureIds });
  expect(replaced.nextFeatureId).toBe(14);
  expect(await rows(replaced, [1, 2, 3, 9])).toEqual([]);
  expect(await rows(replaced, [10, 11])).toEqual([first, ROWS[0]]);
  expect(await rows(edited, [1, 2])).toEqual([ROWS[0], "Moved,3362500.5,541300.25,,"]);
  for (const id of [1, 9, Number.MAX_SAFE_INTEGER]) {
    expect((await edit(replaced, [point(id, "Other")])).data.params).toEqual({ field: "changes.0.id" });
  }
});

it("numbers a replacement above a feature that was added while the file was being read", async () => {
  const { project, layer, imported } = await createSite(client);
  const { tasks } = server.running.platform;
  const runForJob = tasks.runForJob.bind(tasks);
  const spy = vi.spyOn(tasks, "runForJob").mockImplementationOnce(async (name, input, options) => {
    await edit(layer, [point(4, "Meanwhile")]);
    return runForJob(name, input, options);
  });
  const { report } = await client.runImport(imported.id, { settings: {}, replaceLayerId: layer.id });
  spy.mockRestore();
  expect(report.notes.map(({ code }) => code)).toContain("editsLeftBehind");
  const [newest, ...earlier] = await history(layer);
  expect(earlier.map(({ cause }) => cause)).toEqual(["edit", "import"]);
  expect(await exportedRows(client, project.id, { versionId: newest.id, featureIds: [4, 5] })).toEqual([ROWS[0]]);
});

it("places a layer again without changing a digit", async () => {
  const { project, layer } = await createSite(client);
  const place = async (system) => client.attempt("placeLayer", { params: layer, body: { system } });
  const { version } = (await place(await client.system(4548))).data;
  const { indexUrl } = await client.call("getLayerContent", { params: version });
  // From PROJ: cs2cs EPSG:4548 EPSG:4326
  expect(new PointIndex(await client.bytesAt(indexUrl)).east(0)).toBeCloseTo(117.428652744, 8);
  expect((await client.call("getProject", { params: project })).footprint[0]).toBeCloseTo(117.428652744, 8);
  expect(await exportedRows(client, project.id, { versionId: version.id })).toEqual(ROWS);

  expect((await place(await client.system(4326))).data.note.code).toBe("layerNeedsGrid");
  expect((await place({ ...project.system, projection: "+proj=nonsense" })).status).toBe(422);
  expect((await place(null)).data.version).toMatchObject({ placement: null, footprint: null });
  expect((await history(layer)).map(({ cause }) => cause)).toEqual(["placement", "placement", "import"]);
});

it("restyles part of a style, and trashes and restores a layer", async () => {
  const { project, layer } = await createSite(client);
  const hidden = await client.call("updateLayer", { params: layer, body: { style: { visible: false } } });
  expect(hidden).toEqual({ ...layer, style: { ...layer.style, visible: false } });
  await client.call("deleteLayer", { params: layer });
  expect(await client.call("getProject", { params: project })).toMatchObject({ layerCount: 0, footprint: null });
  expect(await client.call("restoreLayer", { params: layer })).toEqual(hidden);
  expect(await client.layers(project.id)).toEqual([hidden]);
});

it("hides a trashed project's contents, and restores it beside a namesake", async () => {
  const { project, layer } = await createSite(client);
  const files = { query: { spaceId: client.spaceId, folderId: project.id } };
  await client.call("updateProject", { params: project, body: { name: "Мост" } });
  await expect(client.createProject("МОСТ")).rejects.toThrow(ERRORS.nameTaken.code);
  await client.call("deleteProject", { params: project });
  expect((await client.attempt("getLayerContent", { params: layer.version })).status).toBe(404);
  expect((await client.call("listFiles", files)).total).toBe(0);

  await client.createProject("МОСТ");
  expect((await client.call("restoreProject", { params: project })).name).toBe("Мост (2)");
  expect([await client.layers(project.id), (await client.call("listFiles", files)).total]).toEqual([[layer], 1]);
  const query = { spaceId: client.spaceId, search: "мост", pageSize: 1, page: 2 };
  expect(await client.call("listProjects", { query })).toMatchObject({ items: [{ name: "МОСТ" }], total: 2 });
});
