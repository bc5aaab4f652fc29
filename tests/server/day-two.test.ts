import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { conversionTo } from "#core/survey/steps/conversions.ts";
import { archiveOf, restore } from "./support/archives.ts";
import { type Client, until } from "./support/client.ts";
import { editing, featuresIn, spot } from "./support/editing.ts";
import { visitorOf } from "./support/shares.ts";
import { createSite, exportedRows, ROWS } from "./support/site.ts";
import { TestServer } from "./support/test-server.ts";

let server: TestServer;
let client: Client;
beforeAll(async () => {
  client = (server = await TestServer.start()).admin;
});
afterAll(() => server.remove());

const SHIFT = { kind: "shift", north: 0.5, east: 0, height: 0, featureIds: null };
const setSteps = (layer, ...steps) =>
  client.call("setSteps", { params: layer, body: { baseVersionId: layer.version.id, steps } });
const northsIn = async (version, reader = client) =>
  (await featuresIn(reader, version)).map(({ vertices }) => vertices[0].north);
const northsOf = (csv) =>
  String(Buffer.from(csv))
    .trim()
    .split("\n")
    .slice(1)
    .map((row) => parseFloat(row.split(",")[1]));
const [OBSERVED, SHIFTED] = [
  [3362400.12, 3362410.125, 3362450],
  [3362400.62, 3362410.625, 3362450.5],
];

describe("a merge", () => {
  function merging(layer, more = {}) {
    const { params, body } = editing(layer, { ...spot(9, "New"), origin: "merge" });
    return { params, body: { ...body, steps: [{ ...SHIFT, ranges: [[1, 3]] }], ...more } } as never;
  }

  it("is one version, applies once, and keeps its steps' reach and its origin through a backup", async () => {
    const { project, layer } = await createSite(client);
    const request = merging(await setSteps(layer, SHIFT));
    await client.call("mergeIntoLayer", request);
    expect((await client.call("mergeIntoLayer", request)).version.number).toBe(3);

    const [{ version }] = await client.layers((await restore(client, await archiveOf(client, project.id))).project.id);
    expect(await northsIn(version)).toEqual([...SHIFTED, 3362500.5]);
    expect((await client.call("getLayerContent", { params: version })).changes).toMatchObject([{ origin: "merge" }]);
  });

  it("takes a correction that the new points bring along", async () => {
    const layer = await setSteps((await createSite(client)).layer, SHIFT);
    const steps = [
      { ...SHIFT, north: 2, ranges: [[9, 9]] },
      { ...SHIFT, ranges: [[1, 3]] },
    ];
    const { version } = await client.call("mergeIntoLayer", merging(layer, { steps }));
    expect(await northsIn(version)).toEqual([...SHIFTED, 3362502.5]);
  });

  it("is refused if it alters a step, or if the layer has changed", async () => {
    const layer = await setSteps((await createSite(client)).layer, SHIFT);
    const altered = await client.attempt("mergeIntoLayer", merging(layer, { steps: [{ ...SHIFT, north: 9 }] }));
    expect(altered.data.params).toEqual({ field: "steps" });
    await client.call("editLayer", editing(layer, spot(20, "Meanwhile")));
    expect((await client.attempt("mergeIntoLayer", merging(layer))).data.note.code).toBe("mergeOvertaken");
  });
});

describe("an export", () => {
  async function exportedSite(more = {}) {
    const { project, layer } = await createSite(client);
    const layers = [{ versionId: layer.version.id }];
    const made = await client.export({
      projectId: project.id,
      name: "out",
      format: "csv",
      layers,
      system: project.system,
      ...more,
    });
    const reasons = async () =>
      (await client.call("listExports", { query: { projectId: project.id } })).items.at(-1).outdated;
    return { project, layer, made, reasons };
  }
  async function repeated(made) {
    const params = await client.call("repeatExport", { params: made });
    await until(async () => (await client.call("getExport", { params })).job.status === "done");
    expect((await client.call("getExport", { params })).outdated).toEqual([]);
    return client.download("export", params.id);
  }

  it("is out of date, with its copy, while its layer differs, and can be made again", async () => {
    const { layer, made, reasons } = await exportedSite();
    await client.call("updateLayer", { params: layer, body: { name: "Topo" } });
    expect(await reasons()).toEqual([]);
    const shifted = await setSteps(layer, SHIFT);
    expect(await reasons()).toEqual([{ reason: "layerChanged", layerId: layer.id, name: "Topo", causes: ["steps"] }]);
    const copies = (await client.call("listOutdatedCopies", { query: { spaceId: client.spaceId } })).items;
    const copy = copies.find(({ exportId }) => exportId === made.id);
    expect(northsOf(await client.download("file-version", copy.fileVersionId))).toEqual(OBSERVED);
    expect(northsOf(await repeated(made))).toEqual(SHIFTED);
    await setSteps(shifted);
    expect(await reasons()).toEqual([]);
  });

  it("follows the project into another system, and says when its layer is gone", async () => {
    const { project, layer, made, reasons } = await exportedSite();
    await client.call("updateProject", { params: project, body: { system: await client.system(4526) } });
    expect(await reasons()).toEqual([{ reason: "systemChanged" }]);
    expect(String(await repeated(made))).toContain(",38541200.5");
    await client.call("deleteLayer", { params: layer });
    expect(await reasons()).toMatchObject([{ reason: "layerDeleted" }, { reason: "systemChanged" }]);
    expect((await client.attempt("repeatExport", { params: made })).data.note.code).toBe("exportLayerGone");
  });
});

it("shows corrected points through a link and in a copy saved from it: a frozen one as they were, a live one as they are", async () => {
  const { project, layer } = await createSite(client);
  const shifted = await setSteps(layer, SHIFT);
  const link = (frozen) =>
    client.call("createShare", {
      body: { kind: "project", subjectId: project.id, rights: "download", layers: { ids: [layer.id], frozen } },
    });
  const [frozen, live] = [visitorOf(await link(true), client), visitorOf(await link(false), client)];
  const converted = await setSteps(shifted, conversionTo(layer.version.placement, await client.system(4526)));

  for (const [visitor, epsg, norths] of [
    [frozen, 4547, SHIFTED],
    [live, 4526, OBSERVED],
  ] as const) {
    const [{ version }] = (await visitor.call("listSharedLayers")).items;
    expect([version.placement.system.epsg, await northsIn(version, visitor)]).toEqual([
      epsg,
      norths.map((north) => expect.closeTo(north, 6)),
    ]);
    const { url } = await visitor.call("getSharedUrl", { body: { kind: "points", id: version.id } });
    expect(northsOf(await visitor.bytesAt(url))).toEqual(norths);
  }
  frozen.token = client.token;
  const { folderId } = await frozen.call("saveSharedCopy");
  const copy = (await client.call("listEntries", { query: { folderId } })).items.find(({ name }) =>
    name.endsWith(".csv"),
  );
  expect(northsOf(await client.download("file-version", copy.version.id))).toEqual(SHIFTED);

  const [restored] = await client.layers((await restore(client, await archiveOf(client, project.id))).project.id);
  expect(restored.version.placement).toEqual(converted.version.placement);
  const { projectId, version } = await setSteps(restored);
  expect(await exportedRows(client, projectId, { versionId: version.id })).toEqual(ROWS);
});
