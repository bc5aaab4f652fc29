import { randomUUID } from "node:crypto";
import { readFileSync } from "node:fs";
import { afterAll, beforeAll, expect, it } from "vitest";
import { ERRORS } from "#core/contract/errors.ts";
import { roadText } from "#core/survey/road/road-file.ts";
import { setQuota } from "#server/spaces/public.ts";
import { csvRows } from "#tests/core/formats/write/support.ts";
import { byCorners } from "#tests/core/survey/road/support.ts";
import { archiveOf, restore } from "./support/archives.ts";
import { type Client, until } from "./support/client.ts";
import { editing, featuresIn, spot } from "./support/editing.ts";
import { createFolder } from "./support/shares.ts";
import { TestServer } from "./support/test-server.ts";

let server: TestServer;
beforeAll(async () => void (server = await TestServer.start()));
afterAll(() => server.remove());

const HIGHWAY = readFileSync("tests/fixtures/vectors/road-highway.xml", "utf8");
const SURFACE = `<Surfaces><Surface name="Design"><Definition surfType="TIN"><Pnts><P id="1">3375000 528000 30</P>
<P id="2">3377000 528000 50</P><P id="3">3375000 530000 30</P></Pnts><Faces><F>1 2 3</F></Faces></Definition></Surface></Surfaces>`;
const WITH_SURFACE = HIGHWAY.replace("</LandXML>", `${SURFACE}</LandXML>`);

async function office() {
  const client = await server.addUser(randomUUID());
  const projects = [await client.createProject("North", 4547), await client.createProject("South", 4547)];
  const northTo = (length) =>
    byCorners(
      [
        { north: 3_362_000, east: 541_000 },
        { north: 3_362_000 + length, east: 541_000 },
      ],
      { system: projects[0].system },
    );
  return { client, projects, northTo, query: { spaceId: client.spaceId } };
}

async function usedRoad() {
  const { client, projects, northTo, query } = await office();
  const { id } = await client.call("createRoad", {
    body: { ...query, name: "Мост A1", road: northTo(100), projectId: projects[0].id },
  });
  const info = await client.call("bindRoad", { body: { roadId: id, projectId: projects[1].id } });
  const ends = () =>
    Promise.all(
      projects.map(
        async (project) => (await featuresIn(client, (await client.layers(project.id))[0].version)).at(-1).name,
      ),
    );
  return { client, projects, northTo, query, info, params: { id }, ends };
}

const roadsOf = async (client: Client) =>
  (await client.call("listRoads", { query: { spaceId: client.spaceId } })).items;

it("names the full space in refusing a new or a changed road, and takes the change once there is room", async () => {
  const { client, northTo } = await office();
  const { id: spaceId } = await client.call("createGroup", { body: { name: "Crew" } });
  const { id, versionId } = await client.call("createRoad", { body: { spaceId, name: "A1", road: northTo(100) } });
  const allow = (bytes: number | null) => server.running.platform.transact((tx) => setQuota(tx, spaceId, bytes));
  const change = { params: { id }, body: { baseVersionId: versionId, road: northTo(200) } };
  const refusal = { code: ERRORS.quotaExceeded.code, data: { params: { spaceId } } };

  await allow(0);
  expect(await client.attempt("createRoad", { body: { spaceId, name: "A2", road: northTo(50) } })).toMatchObject(
    refusal,
  );
  expect(await client.attempt("saveRoad", change)).toMatchObject(refusal);
  await allow(null);
  expect((await client.call("saveRoad", change)).versionNumber).toBe(2);
});

it("keeps a road in folder 07, counts its projects, and knows a taken name in any letter case", async () => {
  const { client, query, info, northTo, projects } = await usedRoad();
  expect((await client.call("getFolder", { params: { id: info.folderId } })).type).toBe("07");
  expect(await client.call("judgeRoad", { query: { ...query, name: " мост a1" } })).toMatchObject({ nameTaken: true });
  expect(await client.call("judgeRoad", { query: { ...query, name: "мост a1", roadId: info.id } })).toMatchObject({
    nameTaken: false,
    useCount: 2,
  });
  expect((await client.attempt("createRoad", { body: { ...query, name: "МОСТ a1", road: northTo(1) } })).code).toBe(
    ERRORS.nameTaken.code,
  );
  await client.call("createRoad", { body: { ...query, name: "Spare", road: byCorners([]) } });
  expect(await client.call("countRoads", { query })).toEqual({ count: 2, used: 1 });
  await client.call("renameRoad", { params: info, body: { name: "A2" } });
  expect(await client.layers(projects[1].id)).toMatchObject([{ name: "A2", kind: "road" }]);
});

it("shows a saved, uploaded or restored version in every project, and refuses one made on an old version", async () => {
  const { client, northTo, info, params, ends } = await usedRoad();
  const body = { baseVersionId: info.versionId, road: northTo(200) };
  const saved = await client.call("saveRoad", { params, body });
  expect(await ends()).toEqual(["EP 0+200.000", "EP 0+200.000"]);
  expect((await client.call("saveRoad", { params, body })).versionId).toBe(saved.versionId);
  expect((await client.attempt("saveRoad", { params, body: { ...body, road: northTo(300) } })).code).toBe(
    ERRORS.roadClash.code,
  );
  expect((await client.call("getRoad", { params, query: { versionId: info.versionId } })).road).toEqual(northTo(100));

  await client.upload(info.folderId, "Мост A1.road.json", roadText(northTo(400)));
  await until(async () => String(await ends()) === "EP 0+400.000,EP 0+400.000");
  await client.call("restoreFileVersion", { params: { id: info.versionId } });
  await until(async () => String(await ends()) === "EP 0+100.000,EP 0+100.000");
});

it("says where a road is used, however it would be lost", async () => {
  const { client, projects, info, params, query } = await usedRoad();
  const [inner, elsewhere] = [await createFolder(client, "2026", info.folderId), await createFolder(client, "Other")];
  await client.call("moveEntries", { body: { ids: [info.id], folderId: inner.id } });
  await client.call("deleteProject", { params: projects[1] });
  for (const [key, input] of [
    ["deleteRoad", { params }],
    ["deleteEntries", { body: { ids: [inner.id] } }],
    ["moveEntries", { body: { ids: [info.id], folderId: elsewhere.id } }],
    ["updateFile", { params, body: { name: "A1.txt" } }],
  ] as const)
    expect(await client.attempt(key, input)).toMatchObject({
      code: ERRORS.roadInUse.code,
      msg: expect.stringContaining("North, South"),
    });

  await client.call("deleteLayer", { params: (await client.layers(projects[0].id))[0] });
  expect((await roadsOf(client))[0].projects).toMatchObject([{ name: "South", trashed: true }]);
  await client.call("deleteRoad", { params, query: { unbind: "true" } });
  await client.call("restoreEntries", { body: { ids: [info.id, projects[1].id] } });
  expect([await client.call("countRoads", { query }), await client.layers(projects[1].id)]).toEqual([
    { count: 1, used: 0 },
    [],
  ]);
});

it("lets nothing but the road change its layer", async () => {
  const { client, projects } = await usedRoad();
  const [layer] = await client.layers(projects[0].id);
  for (const [key, input] of [
    ["editLayer", editing(layer, spot(layer.nextFeatureId, "P"))],
    ["placeLayer", { params: layer, body: { system: null } }],
    ["restoreLayerVersion", { params: layer.version }],
  ] as const)
    expect((await client.attempt(key, input)).data.note.code).toBe("layerIsRoad");
});

it("makes a road of a dropped file, shares it between projects, and takes a new version of the file into it", async () => {
  const { client, projects } = await office();
  for (const { id } of projects) await client.importFile(id, "design.xml", WITH_SURFACE);
  expect(await roadsOf(client)).toMatchObject([{ name: "road-highway", projects: { length: 2 } }]);

  const asked = await client.importFile(
    projects[0].id,
    "design.xml",
    WITH_SURFACE.replace('staStart="1869.867"', 'staStart="1869"'),
  );
  expect(asked.reasons).toContainEqual(
    expect.objectContaining({ code: "road.replacingShared", params: { projects: "South" } }),
  );
  await client.runImport(asked.id, { settings: {}, replaceLayerId: asked.earlierLayerId });
  expect(await roadsOf(client)).toMatchObject([{ versionNumber: 2 }]);
  const startIn = async ({ id }) => {
    const { version } = (await client.layers(id)).find(({ kind }) => kind === "road");
    return (await featuresIn(client, version)).find(({ name }) => name.startsWith("QD")).name;
  };
  await until(async () => (await startIn(projects[1])) === "QD K1+869.000");
});

it("brings a road and a surface back from a backup, and stakes the one on the other", async () => {
  const { client, projects } = await office();
  await client.importFile(projects[0].id, "design.xml", WITH_SURFACE);
  const other = await server.addUser(randomUUID());
  const { project } = await restore(other, await archiveOf(client, projects[0].id));
  const [road] = await roadsOf(other);
  const surface = (await other.layers(project.id)).find(({ kind }) => kind === "surface");
  const at = { value: 1909.46 };
  const body = {
    content: "stakes",
    format: "csv",
    interval: 20,
    offsets: [8.54],
    from: at,
    to: at,
    depth: 0.5,
    surfaceVersionId: surface.version.id,
  } as const;
  const { url, fileName } = await other.call("exportRoad", { params: road, body });
  const [, [, north, , height]] = csvRows(String(Buffer.from(await other.bytesAt(url))));
  // SciPy's northing, on a plane that rises 1 in 100.
  expect([fileName, north, height]).toEqual(["road-highway - stake-out (-0.5).csv", "3375596.9916", "35.4699"]);
  const [own] = await roadsOf(client);
  expect((await client.attempt("exportRoad", { params: own, body })).status).toBe(404);
});
