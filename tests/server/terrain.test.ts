import sharp from "sharp";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { decodeTin } from "#core/survey/surface/tin-store.ts";
import { read } from "#tests/core/formats/gis/support.ts";
import { about, fixture, modelAt, MTL, objOf, PNG, ROOF } from "#tests/core/formats/terrain/support.ts";
import { pixelOf, pointsOf } from "#tests/core/survey/bulk/support.ts";
import { near } from "#tests/core/survey/surface/support.ts";
import { archiveOf, restore, sha256 } from "./support/archives.ts";
import { type Client, until } from "./support/client.ts";
import { editing, featuresIn, spot } from "./support/editing.ts";
import { visitorOf } from "./support/shares.ts";
import { packOf, partUrlsOf, terrainRun } from "./support/terrain.ts";
import { TestServer } from "./support/test-server.ts";

let server: TestServer;
let owner: Client;
let projectId: string;

const layerNamed = async (wanted: string) => (await owner.layers(projectId)).find(({ name }) => name === wanted);
const versionOf = async (name: string) => (await layerNamed(name)).version;
const run = (make: string, more: object) => terrainRun(owner, { make, projectId, ...more });
const heightsIn = async (version) =>
  [...decodeTin(await owner.bytesAt((await partUrlsOf(owner, version)).tin)).height].sort((a, b) => a - b);

async function made(make: string, name: string, more: object) {
  expect((await run(make, { name, ...more })).failure).toBeNull();
  return versionOf(name);
}
const volumeOf = async (name: string, more: object) =>
  (await packOf(owner, await made("volume", name, more))).manifest.volume;

/** 2 by 2, with its middle at 528402, 3375602. There the plane of plane-1.4.las is at 20.2649. */
const YARD = JSON.stringify({
  type: "FeatureCollection",
  crs: { type: "name", properties: { name: "EPSG:4547" } },
  features: [
    {
      type: "Feature",
      properties: { name: "Sand" },
      geometry: {
        type: "Polygon",
        coordinates: [
          [
            [1, 1],
            [3, 1],
            [3, 3],
            [1, 3],
            [1, 1],
          ].map(([x, y]) => [528_400 + x, 3_375_600 + y]),
        ],
      },
    },
  ],
});

// The cases build on each other, as a day's work does, and the last ones share and back up all of it.
beforeAll(async () => {
  owner = (server = await TestServer.start()).admin;
  projectId = (await owner.createProject("Quarry", 4547)).id;
  await owner.importFile(projectId, "yard.geojson", YARD);
});
afterAll(() => server.remove());

describe("imports", () => {
  it("makes a cloud whose points are read by ranges, and never edited", async () => {
    await owner.importFile(projectId, "flight.las", fixture("plane-1.4.las"));
    const layer = await layerNamed("flight");
    const points = await pointsOf(await packOf(owner, layer.version));
    expect([layer.kind, points.length, points[1]]).toEqual([
      "cloud",
      20,
      about([528_401.123, 3_375_600.456, 20.1, 1, 0, 200, 2, 1001]),
    ]);
    expect((await owner.attempt("editLayer", editing(layer, spot(9, "New")))).status).toBe(422);
  });

  it("reads a TIFF again when its world file comes, into tiles that a browser shows", async () => {
    const { id, status } = await owner.importFile(projectId, "ortho.tif", fixture("world.tif"));
    expect(status).not.toBe("done");
    expect((await owner.upload(projectId, "ortho.tfw", fixture("world.tfw"))).importId).toBeNull();
    expect((await owner.settled(id)).status).toBe("done");
    const { manifest, read: readSpan } = await packOf(owner, await versionOf("ortho"));
    const { data, info } = await sharp(await readSpan(manifest.levels[0].tiles[0]))
      .removeAlpha()
      .raw()
      .toBuffer({ resolveWithObject: true });
    expect([manifest.affine, info.width, info.height]).toEqual([[528_400, 0.5, 0, 3_375_616, 0, -0.5], 48, 32]);
    expect([...data.subarray(3 * (24 * 48 + 8)).subarray(0, 3)]).toEqual(about([200, 40, 30], -1));
  });

  it("gives a model the texture that comes after it, in the same layer", async () => {
    await owner.upload(projectId, "roof.mtl", MTL);
    await owner.importFile(projectId, "roof.obj", objOf(ROOF));
    expect((await modelAt(await packOf(owner, await versionOf("roof")))).pictures).toEqual([]);
    const folder = await owner.call("createFolder", { body: { parentId: projectId, name: "textures" } });
    await owner.upload(folder.id, "Roof 1.png", PNG);
    await until(async () => (await versionOf("roof")).number === 2);
    const { pictures, corners } = await modelAt(await packOf(owner, await versionOf("roof")));
    expect([pictures, corners[2]]).toEqual([[PNG], about(ROOF[2], 5)]);
  });

  it("refuses a cloud that is cut, and makes no layer", async () => {
    const state = await owner.importFile(projectId, "cut.laz", fixture("plane-1.2.laz").subarray(0, 600));
    expect(JSON.stringify(state)).toContain("fileCutShort");
    expect(await layerNamed("cut")).toBeUndefined();
  });
});

describe("runs", () => {
  it("makes a surface of a cloud without its noise, and contours of that", async () => {
    const surface = await made("surface", "Ground", { sources: [(await versionOf("flight")).id] });
    const heights = await heightsIn(surface);
    expect([heights.length, heights[0], heights.at(-1)]).toEqual(about([18, 20, 20.55]));
    const lines = await featuresIn(owner, await made("contours", "Contours", { surface: surface.id, interval: 0.2 }));
    const vertices = lines.flatMap((line) => (line.shape === "line" ? line.vertices : []));
    expect([...new Set(vertices.map(({ height }) => height))]).toEqual([20.2, 20.4]);
    for (const { east, north, height } of vertices)
      expect(20 + (east - 528_400.123) / 10 + (north - 3_375_600.456) / 20).toBeCloseTo(height, 6);
  });

  it("measures within a named boundary against a level, and keeps a map", async () => {
    const [surface, boundaries] = [(await versionOf("Ground")).id, { versionId: (await versionOf("yard")).id }];
    expect(await volumeOf("Stock", { surface, base: 20, boundaries, density: 1.6 })).toMatchObject({
      surface: { name: "Ground", version: 1 },
      unit: "metre",
      density: 1.6,
      quantities: [{ name: "Sand", ...near({ cut: 4 * 0.2649, fill: 0, area: 4 }) }],
    });
    expect(await pixelOf(await packOf(owner, await versionOf("Stock")), 500, 500)).toBeCloseTo(0.2649, 3);
  });

  it("shifts a surface as a version that can be compared and undone", async () => {
    const first = await versionOf("Ground");
    await run("shift", { surface: first.id, by: -0.25 });
    const second = await versionOf("Ground");
    expect((await volumeOf("Shift", { surface: second.id, base: first.id })).quantities).toMatchObject([
      near({ cut: 0, fill: 3, area: 12 }),
    ]);
    expect((await run("shift", { surface: first.id, by: 1 })).failure).toMatchObject({
      code: "terrain.changedMeanwhile",
    });
    const { version } = await owner.call("restoreLayerVersion", { params: first });
    expect([(await heightsIn(second))[0], (await heightsIn(version))[0]]).toEqual([19.75, 20]);
  });

  it("does not compare two kinds of height until told to", async () => {
    const system = await owner.system(4547);
    await owner.importFile(projectId, "dem.tif", fixture("heights.tif"));
    await made("surface", "Model", { sources: [(await versionOf("dem")).id], cell: 1 });
    const ids = [];
    for (const [name, kind] of [
      ["Model", "ellipsoidal"],
      ["Ground", "orthometric"],
    ] as const) {
      const body = { system: { ...system, height: { kind, datum: null } } };
      ids.push((await owner.call("placeLayer", { params: await layerNamed(name), body })).version.id);
    }
    const order = { surface: ids[0], base: ids[1], boundaries: { versionId: (await versionOf("yard")).id } };
    expect((await run("volume", { name: "Dates", ...order })).failure).toMatchObject({ code: "terrain.heightsDiffer" });
    // The model's plane is at 20.3 there.
    expect(await volumeOf("Dates", { ...order, acceptsHeights: true })).toMatchObject({
      quantities: [near({ cut: 4 * (20.3 - 20.2649), fill: 0 }, 4)],
      notes: [{ code: "heightKindsDiffer" }],
    });
  });

  it("places a model that has no georeference", async () => {
    await owner.importFile(
      projectId,
      "shed.obj",
      objOf(
        [
          [0, 0, 0],
          [4, 0, 0],
          [4, 3, 2],
          [0, 3, 2],
        ],
        "",
      ),
    );
    const loose = await versionOf("shed");
    const order = { mesh: loose.id, system: await owner.system(4547) };
    const flat = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 528_400, 3_375_600, 20, 1];
    expect((await run("placement", { ...order, matrix: flat })).failure).toMatchObject({
      code: "terrain.placementFlat",
    });
    await run("placement", { ...order, matrix: [0, -1, 0, 0, 1, 0, 0, 0, 0, 0, 1, 0, 528_400.001, 3_375_600, 20, 1] });
    const placed = await versionOf("shed");
    expect([loose.placement, placed.placement.system.epsg]).toEqual([null, 4547]);
    expect((await modelAt(await packOf(owner, placed))).corners[2]).toEqual(about([528_403.001, 3_375_596, 22]));
  });

  it("keeps a placed model with its file, and in its place when its texture comes late", async () => {
    const { id } = await owner.createProject("Late", 4547);
    const obj = "mtllib late.mtl\nusemtl m\nv 0 0 0\nv 4 0 0\nv 4 3 2\nvt 0 0\nvt 1 0\nvt 1 1\nf 1/1 2/2 3/3\n";
    await owner.importFile(id, "late.obj", obj);
    const newest = async () => (await owner.layers(id))[0].version;
    const [loose, matrix] = [await newest(), [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 528_400, 3_375_600, 20, 1]];
    await terrainRun(owner, {
      make: "placement",
      projectId: id,
      mesh: loose.id,
      matrix,
      system: await owner.system(4547),
    });
    expect((await newest()).importId).toBe(loose.importId);
    await owner.upload(id, "late.mtl", "newmtl m\nKd 1 0 0\n");
    await until(async () => (await newest()).number === 3);
    expect(await newest()).toMatchObject({
      placement: { system: { epsg: 4547 } },
      bounds: [528_400, 3_375_600, 528_404, 3_375_603],
    });
  });

  it.each([
    ["surface", "ortho", "terrain.noHeights"],
    ["contours", "flight", "road.notSurface"],
  ])("makes no %s of %s", async (make, name, code) => {
    const { id } = await versionOf(name);
    const order = make === "surface" ? { sources: [id] } : { surface: id, interval: 1 };
    expect(await run(make, { name: "None", ...order })).toMatchObject({ failure: { code }, layerId: null });
  });

  it("exports a surface as LandXML in its system", async () => {
    const { url, fileName } = await owner.call("exportSurface", {
      params: await versionOf("Ground"),
      body: { format: "landxml" },
    });
    const bytes = await owner.bytesAt(url);
    expect(String(Buffer.from(bytes))).toMatch(/>3375603\.4560* 528404\.1230* 20\.550*</);
    expect(await read({ [fileName]: bytes })).toMatchObject({ kind: "surface", epsg: 4547 });
  });
});

async function digestsOf(client: Client, version) {
  const parts = Object.entries((await partUrlsOf(client, version)) ?? {});
  return Object.fromEntries(
    await Promise.all(parts.map(async ([name, url]) => [name, sha256(await client.bytesAt(url))])),
  );
}

it("lets a visitor read the shared layers' parts, and no others, until the link ends", async () => {
  const [cloud, stock, ground] = await Promise.all(["flight", "Stock", "Ground"].map(layerNamed));
  const layers = { ids: [cloud.id, stock.id, ground.id], frozen: false };
  const link = await owner.call("createShare", {
    body: { kind: "project", subjectId: projectId, rights: "view", layers },
  });
  const visitor = visitorOf(link, owner);
  const pack = await packOf(visitor, cloud.version);
  expect(await pointsOf(pack)).toHaveLength(20);
  expect((await packOf(visitor, stock.version)).manifest.volume.quantities).toMatchObject([{ name: "Sand" }]);
  // A surface's notes name the layers that it was made from.
  expect(await digestsOf(visitor, ground.version)).toEqual({ tin: (await digestsOf(owner, ground.version)).tin });
  expect((await visitor.attempt("getSharedLayerContent", { params: await versionOf("ortho") })).status).toBe(404);
  await owner.call("revokeShare", { params: link });
  await expect(pack.read([0, 20])).rejects.toThrow(/status 4/);
});

it("restores every version of every such layer from an archive, on another server", async () => {
  async function contentsOf(client: Client, id: string) {
    const all = {};
    for (const { name, kind, ...layer } of await client.layers(id)) {
      for (const version of (await client.call("listLayerVersions", { params: { id: layer.id } })).items)
        all[`${kind} ${name} ${version.number}`] = [
          version.placement,
          version.footprint,
          await digestsOf(client, version),
        ];
    }
    return all;
  }
  const other = await TestServer.start();
  try {
    const restored = await restore(other.admin, await archiveOf(owner, projectId));
    expect(restored.failure).toBeNull();
    const contents = await contentsOf(other.admin, restored.project.id);
    expect(Object.keys(contents)).toEqual(
      expect.arrayContaining(["cloud flight 1", "raster Stock 1", "mesh shed 2", "surface Ground 3"]),
    );
    expect(contents).toEqual(await contentsOf(owner, projectId));
  } finally {
    await other.remove();
  }
});
