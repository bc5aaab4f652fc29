import { readFileSync } from "node:fs";
import sharp from "sharp";
import { afterAll, beforeAll, expect, it, vi } from "vitest";
import { decodeTin } from "#core/survey/surface/tin-store.ts";
import { MARKS } from "#tests/core/formats/photos/support.ts";
import { about, fixture, modelAt } from "#tests/core/formats/terrain/support.ts";
import { pixelOf, pointsOf } from "#tests/core/survey/bulk/support.ts";
import { beside, walk } from "#tests/core/survey/crews/support.ts";
import { Client } from "./support/client.ts";
import { editing, featuresIn, spot } from "./support/editing.ts";
import { COLLEAGUE } from "./support/kept-office.ts";
import { layOut } from "./support/old-data.ts";
import { visitorOf } from "./support/shares.ts";
import { exportedRows, POINTS, ROWS } from "./support/site.ts";
import { packOf, partUrlsOf } from "./support/terrain.ts";
import { TestServer } from "./support/test-server.ts";

// Every later release must pass this on the fixture as it is. The values are those of the inputs in kept-office.ts.
const known = JSON.parse(readFileSync("tests/fixtures/format-6/known.json", "utf8"));
const server = new TestServer();
let owner: Client;
let spaceId: string;
let projectId: string;
let layers: Awaited<ReturnType<Client["layers"]>>;

beforeAll(async () => {
  vi.setSystemTime(Date.parse(layOut("format-6", server.data, "select max(createdAt) from activity")) + 60_000);
  await server.restart();
  owner = await server.admin.signIn();
  spaceId = (await owner.call("listSpaces")).items.find(({ name }) => name === "Office").id;
  projectId = (await owner.call("listProjects", { query: { spaceId } })).items[0].id;
  layers = await owner.layers(projectId);
});
afterAll(() => server.remove().finally(vi.useRealTimers));

const layerOf = (wanted: string) => layers.find(({ kind }) => kind === wanted);
const packOfKind = (kind: string) => packOf(owner, layerOf(kind).version);

it("has its files, byte for byte", async () => {
  const files = {
    "points.csv": Buffer.from(POINTS),
    "scan.las": fixture("plane-1.4.las"),
    "dem.tif": fixture("heights.tif"),
  };
  for (const [search, bytes] of Object.entries(files)) {
    const [file] = (await owner.call("listFiles", { query: { spaceId, search } })).items;
    expect(await owner.download("file-version", file.versionId)).toEqual(bytes);
  }
});

it("has points with their edit, their shift and their first version, and takes another edit", async () => {
  const layer = layerOf("features");
  const features = await featuresIn(owner, layer.version);
  expect(features.map(({ name, code, vertices: [at] }) => [name, code, at.north, at.east, at.height])).toEqual([
    ["A", "CP", ...about([3_362_400.62, 541_200.25, 22])],
    ["Б", "树", ...about([3_362_410.625, 541_260, 23.5])],
    ["New", "", 3_362_500.5, 541_300.25, null],
  ]);
  const history = (await owner.call("listLayerVersions", { params: { id: layer.id } })).items;
  expect(await exportedRows(owner, projectId, { versionId: history.at(-1).id })).toEqual(ROWS);
  const { version } = await owner.call("editLayer", editing(layer, spot(5, "Later")));
  expect([version.number, version.count]).toEqual([4, 4]);
});

it("has a road with its plan and profile, in its file and in its layer", async () => {
  const [{ id }] = (await owner.call("listRoads", { query: { spaceId } })).items;
  const { road } = await owner.call("getRoad", { params: { id } });
  expect(road.plan.rows).toMatchObject([
    { station: 0 },
    { radius: 210, spiralIn: 70 },
    { radius: 150, spiralOut: 20 },
    {},
  ]);
  expect(road.profiles[0].rows.map(({ elevation }) => elevation)).toEqual([23.38, 24.15, 23.66, 22.98, 22.83]);
  const { vertices } = (await featuresIn(owner, layerOf("road").version)).find(({ shape }) => shape === "line");
  const [start, end] = [vertices[0], vertices.at(-1)];
  expect([end.north - start.north, end.east - start.east]).toEqual(about([73.2 - 95, 320], 3));
});

it("has a surface, a cloud, a raster and a model", async () => {
  const tin = decodeTin(await owner.bytesAt((await partUrlsOf(owner, layerOf("surface").version)).tin));
  const top = tin.height.indexOf(16);
  expect([[...tin.height].toSorted((a, b) => a - b), tin.north[top], tin.east[top]]).toEqual([
    [10, 10, 10, 10, 16],
    3_362_410,
    541_210,
  ]);

  const points = await pointsOf(await packOfKind("cloud"));
  expect([points.length, points[1]]).toEqual([20, about([528_401.123, 3_375_600.456, 20.1, 1, 0, 200, 2, 1001])]);

  const raster = await packOfKind("raster");
  expect(raster.manifest.affine).toEqual([528_400, 0.5, 0, 3_375_616, 0, -0.5]);
  expect(await pixelOf(raster, 20, 10)).toBeCloseTo(20 + 20.5 / 20 + 21.5 / 40, 4);
  expect(await pixelOf(raster, 0, 0)).toBeNaN();

  const { corners } = await modelAt(await packOfKind("mesh"));
  expect([corners.length, corners[2]]).toEqual([3, about([528_410.007, 3_375_608.008, 23.009], 5)]);
});

it("has photos that can be shown and measured in", async () => {
  const taskId = layerOf("photos").id;
  const picture = await owner.bytesAt((await owner.call("getImageUrl", { query: { taskId, photo: "b.jpg" } })).url);
  expect(await sharp(picture).metadata()).toMatchObject({ width: 400, height: 300 });
  const { east, north, height } = await owner.call("extractAltitude", { body: { taskId, marks: MARKS } });
  expect([east, north, height]).toEqual(about([541_205, 3_362_405, 10], 2));
});

it("has its group, its share link and its paid order", async () => {
  const colleague = await new Client(owner.url).signIn(COLLEAGUE);
  const members = (await colleague.call("listMembers", { query: { groupId: spaceId } })).items;
  expect(Object.fromEntries(members.map(({ name, role }) => [name, role]))).toEqual({
    Administrator: "owner",
    Colleague: "editor",
  });

  const shared = (await visitorOf({ url: known.shareUrl }, owner).call("listSharedLayers")).items;
  expect(shared.map(({ kind }) => kind).toSorted()).toEqual([
    "cloud",
    "features",
    "mesh",
    "photos",
    "raster",
    "road",
    "surface",
  ]);

  const order = await owner.call("getOrder", { query: { orderNo: known.orderNo } });
  expect(order).toMatchObject({ status: "paid", method: "transfer", currency: "USD", amount: 1999 });
  expect(await owner.call("getVipInfo", { query: { spaceId } })).toMatchObject({
    status: "active",
    term: { orderId: order.id, planName: "Team", quotaBytes: 5_000_000_000 },
  });
});

it("has a rover's track and its warning, and still knows the rover's token", async () => {
  const { trackStart: from, deviceToken: token } = known;
  const records = (await owner.call("listWarningRecords", { query: { spaceId } })).items;
  expect(records).toMatchObject([{ kind: "leave", warningName: "Site", deviceName: "Rover", ...beside(110, 0) }]);

  const rover = Object.assign(new Client(owner.url), { token });
  await rover.call("savePositions", { body: { positions: walk([130], from + 4000) } });
  const [track] = (await owner.call("listTracks", { query: { spaceId, from, to: from + 60_000 } })).items;
  expect(track.positions).toMatchObject(walk([80, 90, 110, 120, 130], from));
});
