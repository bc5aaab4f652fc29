import { randomUUID } from "node:crypto";
import { unzipSync, zipSync } from "fflate";
import sharp from "sharp";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import {
  CAMERA,
  COLMAP,
  dronePhoto,
  MARKS,
  OFFSETS,
  photo,
  reconstructionOf,
  SHOTS,
  TABLE,
} from "#tests/core/formats/photos/support.ts";
import { about, fixture, MTL, objOf, PNG } from "#tests/core/formats/terrain/support.ts";
import { archiveOf, restore, sha256 } from "./support/archives.ts";
import type { Client } from "./support/client.ts";
import { flightIn, photoRun } from "./support/photos.ts";
import { createFolder, visitorOf } from "./support/shares.ts";
import { createSite } from "./support/site.ts";
import { packOf, partUrlsOf, surfaceIn } from "./support/terrain.ts";
import { TestServer } from "./support/test-server.ts";

let server: TestServer;
let owner: Client;
beforeAll(async () => void (owner = (server = await TestServer.start()).admin));
afterAll(() => server.remove());

/** The grid's scale of 1.00002 makes a millimetre over the 50 m. */
const TARGET = about([541_205, 3_362_405, 10], 2);
const placeOf = ({ east, north, height }) => [east, north, height];
const measured = (taskId: string, marks = MARKS, more = {}) =>
  owner.call("extractAltitude", { body: { taskId, marks, ...more } });
const pictureOf = async (taskId: string, name: string) =>
  owner.bytesAt((await owner.call("getImageUrl", { query: { taskId, photo: name } })).url);
const layerOf = async (projectId: string, wanted: string) =>
  (await owner.layers(projectId)).find(({ id }) => id === wanted);
const manifestOf = async (projectId: string, id: string) =>
  (await packOf(owner, (await layerOf(projectId, id)).version)).manifest;

describe("a task of a drone's photos", () => {
  let [projectId, layerId, taskId, folderId] = ["", "", "", ""];
  beforeAll(async () => {
    const { project, layer } = await createSite(owner);
    [projectId, layerId] = [project.id, layer.id];
    ({ taskId, folderId } = await flightIn(owner, projectId));
  });

  it("is listed by the day it was taken", async () => {
    const list = (more = {}) => owner.call("listPhotoTasks", { query: { projectId, ...more } });
    const taken = { takenFrom: "2024-05-03T10:15:00", takenTo: "2024-05-03T10:15:01" };
    expect((await list({ to: "2024-05-03" })).items).toMatchObject([{ id: taskId, photos: 2, oriented: 2, ...taken }]);
    expect((await list({ from: "2024-05-04" })).total).toBe(0);
    expect((await owner.call("listPhotoDays", { query: { projectId } })).days).toEqual([
      { day: "2024-05-03", tasks: 1, photos: 2 },
    ]);
  });

  it("serves the photos as they came, and thumbnails from its data", async () => {
    expect(sha256(await pictureOf(taskId, "b.jpg"))).toBe(sha256(await dronePhoto(1)));
    const { manifest, read } = await packOf(owner, (await layerOf(projectId, taskId)).version);
    expect(await sharp(await read(manifest.photos[1].picture.thumbnail)).metadata()).toMatchObject({
      width: 200,
      height: 150,
    });
    expect((await owner.attempt("getImageUrl", { query: { taskId, photo: "c.jpg" } })).status).toBe(404);
  });

  it("lists no photo among its parts, for a member or a visitor", async () => {
    const body = {
      kind: "project",
      subjectId: projectId,
      rights: "download",
      layers: { ids: [taskId], frozen: false },
    } as const;
    const [visitor, { version }] = [
      visitorOf(await owner.call("createShare", { body }), owner),
      await layerOf(projectId, taskId),
    ];
    for (const client of [owner, visitor])
      expect(Object.keys(await partUrlsOf(client, version)).sort()).toEqual(["data", "manifest"]);
    expect(
      (await visitor.attempt("getSharedUrl", { body: { kind: "part", id: `${version.id}/photo-0` } })).status,
    ).toBeGreaterThanOrEqual(400);
  });

  it("measures in the project's grid, from two marks or from one and a surface", async () => {
    expect(placeOf(await measured(taskId))).toEqual(TARGET);
    const { id: surfaceId } = await surfaceIn(owner, projectId);
    // On the pyramid's south face, 5 up the slope of 0.6 and so 47 below the camera.
    const mark = { photo: "b.jpg", x: 199.5, y: 149.5 - (400 * 5) / 47 };
    expect(placeOf(await measured(taskId, [mark], { surfaceId }))).toEqual(about([541_210, 3_362_405, 13], 2));
    await expect(measured(taskId, [mark])).rejects.toThrow("second photo");
  });

  it("keeps a point once, knows when its poses have changed, and deletes it", async () => {
    const body = { taskId, marks: MARKS, layerId, name: "T1", code: "TOP", clientId: randomUUID(), force: true };
    // A gimbal's angles are too rough for a survey point.
    await expect(owner.call("addImagePoint", { body: { ...body, force: false } })).rejects.toThrow("good to only");
    const { id } = await owner.call("addImagePoint", { body });
    expect((await owner.call("addImagePoint", { body })).id).toBe(id);
    const points = async () => (await owner.call("listImagePoints", { query: { taskId } })).items;
    expect(await points()).toMatchObject([{ id, layerId, name: "T1", code: "TOP", marks: MARKS, isOutdated: false }]);
    expect(placeOf((await points())[0])).toEqual(TARGET);

    const { file } = await owner.upload(folderId, "poses.csv", TABLE);
    expect((await photoRun(owner, { projectId, taskId, poseFileId: file.id })).layerId).toBe(taskId);
    expect(await points()).toMatchObject([{ id, isOutdated: true }]);
    // The table states no kind of height, but repeats the photos' RTK heights.
    expect((await layerOf(projectId, taskId)).version.placement.system.height.kind).toBe("ellipsoidal");
    expect(sha256(await pictureOf(taskId, "b.jpg"))).toBe(sha256(await dronePhoto(1)));
    await owner.call("deleteImagePoint", { query: { layerId, id } });
    expect(await points()).toEqual([]);
  });

  it("keeps a doubtful point only by force", async () => {
    const body = { taskId, marks: [MARKS[0], { ...MARKS[1], y: 160 }], layerId, name: "T2" };
    await expect(owner.call("addImagePoint", { body })).rejects.toThrow("miss each other");
    expect((await owner.call("addImagePoint", { body: { ...body, force: true } })).notes[0].code).toBe(
      "photos.marksDisagree",
    );
  });

  it("refuses edits of its cameras", async () => {
    await expect(owner.call("deleteImagePoint", { query: { layerId: taskId, id: 1 } })).rejects.toThrow(
      "is a photo task",
    );
  });

  it("stays as it was when other poses are refused", async () => {
    const [before, { file }] = [
      await layerOf(projectId, taskId),
      await owner.upload(folderId, "other.csv", TABLE.replaceAll(".jpg", "2.jpg")),
    ];
    expect((await photoRun(owner, { projectId, taskId, poseFileId: file.id })).failure.code).toBe("poses.noneMatch");
    expect(await layerOf(projectId, taskId)).toEqual(before);
  });

  it("takes nothing from another project", async () => {
    const { id } = await owner.createProject("Other");
    await expect(photoRun(owner, { projectId: id, folderId })).rejects.toThrow("no longer in this project");
  });

  it("downloads as a zip that makes the same task again", async () => {
    const zip = await owner.bytesAt((await owner.call("downloadPhotoTask", { params: { id: taskId } })).url);
    expect(Object.keys(unzipSync(zip))).toEqual(["poses.csv", "a.jpg", "b.jpg"]);
    const { id } = await owner.createProject("Again");
    expect((await owner.importFile(id, "Flight.zip", zip)).status).toBe("done");
    const [task] = await owner.layers(id);
    expect([task.version.placement.system.epsg, placeOf(await measured(task.id))]).toEqual([4547, TARGET]);
  });

  it("comes back whole from an archive", async () => {
    const restored = await restore(owner, await archiveOf(owner, projectId));
    const [task] = (await owner.call("listPhotoTasks", { query: { projectId: restored.project.id } })).items;
    expect(sha256(await pictureOf(task.id, "a.jpg"))).toBe(sha256(await dronePhoto(0)));
    expect((await owner.call("listImagePoints", { query: { taskId: task.id } })).items).toMatchObject([{ name: "T2" }]);
  });

  it("goes to the trash", async () => {
    await owner.call("deletePhotoTask", { body: { taskId } });
    expect((await owner.call("listPhotoTasks", { query: { projectId } })).total).toBe(0);
  });
});

describe("dropped files", () => {
  it("are stored without a word, and offered as sources", async () => {
    const { id: projectId } = await owner.createProject("Dropped", 4547);
    const { id: folderId } = await createFolder(owner, "flight", projectId);
    const files = {
      ...COLMAP,
      "a.tif": await dronePhoto(0, {}, { format: "tiff" }),
      "b.jpg": await photo({ orientation: 6 }),
      "c.jpg": "no picture",
      "poses.csv": TABLE,
      "reconstruction.json": JSON.stringify([reconstructionOf(OFFSETS)]),
      "cameras.json": "{}",
      "dsm.tif": fixture("heights.tif"),
    };
    for (const [name, content] of Object.entries(files)) {
      const { importId } = await owner.upload(folderId, name, content);
      if (importId) await owner.settled(importId);
    }
    const { items } = await owner.call("listImports", { query: { projectId } });
    expect(items.filter(({ status, dismissed }) => status !== "done" && !dismissed)).toEqual([]);
    const { folders, poseFiles } = await owner.call("listPhotoSources", { query: { projectId } });
    expect(folders).toEqual([{ id: folderId, path: "flight", photos: 3 }]);
    expect(poseFiles.map(({ kind }) => kind)).toEqual(["colmap", "table", "opensfm"]);

    const { layerId, notes } = await photoRun(owner, { projectId, folderId, poseFileId: poseFiles[0].id });
    expect(notes.find(({ code }) => code === "poses.unread").params.names).toBe("c.jpg");
    for (const name of ["a.tif", "b.jpg"]) {
      const { format, width, orientation } = await sharp(await pictureOf(layerId, name)).metadata();
      expect([format, width, orientation]).toEqual(["jpeg", 400, undefined]);
    }
    const marks = [{ ...MARKS[0], photo: "a.tif" }, MARKS[1]];
    expect(await measured(layerId, marks)).toMatchObject({
      east: expect.closeTo(5),
      height: expect.closeTo(0),
      system: null,
    });
    const { id: points } = await owner.call("createLayer", {
      body: { projectId, name: "P", system: await owner.system(4547) },
    });
    await expect(
      owner.call("addImagePoint", { body: { taskId: layerId, marks, layerId: points, name: "1" } }),
    ).rejects.toThrow("Only one of");
  });

  it("make each of OpenDroneMap's results a layer once, and pose photos that come later", async () => {
    const model = Buffer.from(
      objOf([
        [0, 0, 1],
        [10, 0, 1],
        [10, 8, 2],
        [0, 8, 2],
      ]),
    );
    const zip = zipSync({
      "odm_orthophoto/odm_orthophoto.tif": fixture("lzw-alpha.tif"),
      "odm_orthophoto/odm_orthophoto.original.tif": fixture("lzw-alpha.tif"),
      "odm_dem/dsm.tif": fixture("heights.tif"),
      "odm_georeferencing/odm_georeferenced_model.laz": fixture("plane-1.2.laz"),
      "odm_georeferencing/odm_georeferenced_model.las": fixture("plane-1.2.las"),
      "odm_georeferencing/odm_georeferenced_model.bounds.geojson": Buffer.from(SHOTS),
      "odm_georeferencing/coords.txt": Buffer.from("WGS84 UTM 50N\n253000 3364000\n100 200 60\n"),
      "odm_texturing/odm_textured_model_geo.obj": model,
      "odm_texturing/roof.mtl": Buffer.from(MTL),
      "odm_texturing/Roof 1.png": PNG,
      "odm_texturing_25d/odm_textured_model_geo.obj": model,
      "entwine_pointcloud/ept-data/0-0-0-0.laz": fixture("plane-1.2.laz"),
      "odm_report/shots.geojson": Buffer.from(SHOTS),
      "cameras.json": Buffer.from(JSON.stringify({ own: CAMERA })),
    });
    const { id: projectId } = await owner.createProject("Results");
    const { file, importId } = await owner.upload(projectId, "all.zip", zip);
    expect(await owner.settled(importId)).toMatchObject({ status: "done" });
    const layers = Object.fromEntries(
      (await owner.layers(projectId)).map((layer) => [`${layer.name}: ${layer.kind}`, layer]),
    );
    expect(Object.keys(layers).sort()).toEqual([
      "DSM: raster",
      "Model: mesh",
      "Orthophoto: raster",
      "Photos: photos",
      "Point cloud: cloud",
    ]);
    expect(layers["Model: mesh"].version.bounds).toEqual(about([253_000, 3_364_000, 253_010, 3_364_008]));

    const [taskId, { folderId }] = [layers["Photos: photos"].id, await flightIn(owner, projectId)];
    const { key } = await manifestOf(projectId, taskId);
    await photoRun(owner, { projectId, taskId, folderId, poseFileId: file.id });
    expect(await manifestOf(projectId, taskId)).toMatchObject({
      key,
      photos: [{ position: [253_100, 3_364_200, 60], picture: { width: 400 } }, {}],
    });
  });
});
