import { mkdirSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, it } from "vitest";
import { REBUILD_STAGES } from "#core/contract/schemas/photos.ts";
import { decodePoints } from "#core/survey/bulk/cloud.ts";
import { SAMPLE_LENS, SAMPLE_SHOTS } from "#core/survey/sample-photos.ts";
import { projected } from "#tests/core/survey/photos/rebuild-support.ts";
import { type Client, until } from "./support/client.ts";
import { fakeColmap } from "./support/fake-colmap.ts";
import { photoRun } from "./support/photos.ts";
import { endOf, rebuild, sampleTaskOf, taskOf } from "./support/rebuild.ts";
import { packOf } from "./support/terrain.ts";
import { TestServer } from "./support/test-server.ts";

const fake = fakeColmap();
const environment = { PATH: fake.folder };
let [server, client, taskId]: [TestServer?, Client?, string?] = [];

const ZERO = [541_386, 3_362_460, 22];
const POINTS = Array.from({ length: 100 }, (_, nth) => [
  ZERO[0] - 4.5 + (nth % 10),
  ZERO[1] - 4.5 + Math.floor(nth / 10),
  ZERO[2] + (nth % 3),
]);

/** The true poses as COLMAP would write them, about ZERO and in units of 4 m. The last photo is not oriented. */
function modelOf(photos) {
  const inModel = (point) => point.map((part, axis) => (part - ZERO[axis]) / 4);
  const { fx, cx, cy, k1, k2 } = SAMPLE_LENS;
  const images = photos.slice(0, -1).flatMap((photo, nth) => {
    const [r, centre] = [photo.rotation, inModel(photo.position)];
    const w = Math.sqrt(1 + r[0] + r[4] + r[8]) / 2;
    const turn = [w, ...[r[5] - r[7], r[6] - r[2], r[1] - r[3]].map((part) => part / (4 * w))];
    const shift = [0, 1, 2].map((at) => -(r[at] * centre[0] + r[at + 3] * centre[1] + r[at + 6] * centre[2]));
    const seen = POINTS.flatMap((point, id) => {
      const pixel = projected(photo, point, SAMPLE_LENS);
      return pixel ? [pixel[0] + 0.5, pixel[1] + 0.5, id] : [];
    });
    return [[nth + 1, ...turn, ...shift, 1, `00000${nth}.jpg`].join(" "), [7, 7, -1, ...seen].join(" ")];
  });
  return {
    "cameras.txt": `# A lens\n1 OPENCV 1200 900 ${[fx, fx, cx + 0.5, cy + 0.5, k1, k2, 0, 0].join(" ")}\n`,
    "images.txt": images.join("\n"),
    "points3D.txt": POINTS.map((point, id) => [id, ...inModel(point), 200, 100, 50, 0.1, 1, 0, 2, 0].join(" ")).join(
      "\n",
    ),
  };
}

const model = () => client.call("loadModel", { body: { taskId } });
const start = () => client.call("rebuildPhotoTask", { body: { taskId } });
const workFolders = () => readdirSync(join(server.data, "rebuilds"));

function isAlive(pid: number) {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

/** The folder goes last. */
async function expectCleared(pid: number) {
  await until(() => workFolders().length === 0);
  expect(isAlive(pid)).toBe(false);
}

beforeAll(async () => {
  server = await TestServer.start({ environment });
  client = server.admin;
  const task = await sampleTaskOf(client);
  taskId = task.id;
  fake.setModel(modelOf((await taskOf(client, task.version)).photos));
});
afterAll(async () => {
  await server.remove();
  fake.remove();
});

it.each([
  ["nothing", { code: "rebuild.noneJoined" }],
  ["crash", { code: "rebuild.colmapFailed", params: { command: "mapper", words: "Check failed: no space" } }],
  ["killed", { code: "rebuild.colmapKilled" }],
] as const)("leaves the task as it was when COLMAP's outcome is: %s", async (mode, failure) => {
  fake.act(mode);
  expect(await rebuild(client, { taskId })).toMatchObject({ job: { status: "failed" }, failure });
  expect(await model()).toMatchObject({ task: { version: { number: 1 } }, cloud: null, rebuilding: null, failure });
  expect(workFolders()).toEqual([]);
});

it("does not give up its poses for photos that hold none", async () => {
  const { projectId } = (await model()).task;
  expect((await photoRun(client, { projectId, taskId })).failure.code).toBe("photos.wouldLosePoses");
});

it("refuses a control point with one mark before COLMAP runs", async () => {
  const control = [{ name: "T1", north: 1, east: 2, height: 3, marks: [{ photo: SAMPLE_SHOTS[0].name, x: 5, y: 5 }] }];
  expect((await rebuild(client, { taskId, control })).failure).toMatchObject({ code: "rebuild.controlNeedsTwo" });
});

it("runs once at a time, shows its stage, and ends COLMAP when it is cancelled", async () => {
  fake.act("wait");
  const [run, same] = await Promise.all([start(), start()]);
  const pid = await fake.mapperPid();
  expect(same.id).toBe(run.id);
  await until(async () => (await model()).rebuilding.job.progress === REBUILD_STAGES.orienting);
  await client.call("cancelJob", { params: run.job });
  await expectCleared(pid);
  expect(await endOf(client, run)).toMatchObject({ job: { status: "cancelled" }, failure: null });
});

it("ends COLMAP when the server stops, and rebuilds at the next start", async () => {
  fake.act("wait");
  const run = await start();
  const pid = await fake.mapperPid();
  await server.running.close();
  server.running = null;
  await expectCleared(pid);
  fake.act("model");
  await server.restart({ environment });
  const { job, notes } = await endOf(client, run);
  expect([job.status, notes[0]]).toMatchObject([
    "done",
    { code: "rebuild.notJoined", params: { names: "SAMPLE_0006.jpg" } },
  ]);
  expect(fake.calls()[0]).toEqual({
    command: "feature_extractor",
    flags: [
      "--image_path=photos",
      "--FeatureExtraction.use_gpu=0",
      "--ImageReader.camera_params=1010,1010,603.7,447.2,-0.12,0.05,0.0006,-0.0004",
    ],
    photos: SAMPLE_SHOTS.map((_, nth) => `00000${nth}.jpg`),
    display: "offscreen",
  });
});

it("gives the task and its cloud new versions, and does not grow surer by being repeated", async () => {
  const before = await model();
  await rebuild(client, { taskId });
  const { task, cloud, address } = await model();
  expect([task.version.number, cloud.id, cloud.version.number]).toEqual([3, before.cloud.id, 2]);
  expect([cloud.name, cloud.version.placement.system.epsg]).toEqual(["Stockpile flight (sparse cloud)", 4547]);
  expect(address).toContain(`/rtkmodel?project=${task.projectId}`);

  const [first, second] = [await taskOf(client, before.task.version), await taskOf(client, task.version)];
  expect([second.key, second.sharedSigma, second.stamp === first.stamp]).toEqual([first.key, first.sharedSigma, false]);
  const { east, north, height } = SAMPLE_SHOTS[0];
  expect(second.photos[0].position).toEqual([east, north, height].map((part) => expect.closeTo(part, 2)));

  const { manifest, read } = await packOf(client, cloud.version);
  const points = decodePoints(manifest as never, await read((manifest as never as { nodes }).nodes[0].span));
  expect([points.east[11], points.north[11], points.height[11]]).toEqual(
    POINTS[11].map((part) => expect.closeTo(part, 2)),
  );
  expect(points.colours[11] & 0xffffff).toBe(200 + 256 * 100 + 65_536 * 50);
});

it("refuses to replace a task that changed meanwhile", async () => {
  fake.act("wait");
  const run = await start();
  await fake.mapperPid();
  await client.call("placeLayer", { params: { id: taskId }, body: { system: await client.system(4548) } });
  fake.act("model");
  expect((await endOf(client, run)).failure).toMatchObject({ code: "terrain.changedMeanwhile" });
});

it("ends COLMAP at its own time limit, and clears what a power cut left", async () => {
  fake.act("wait");
  mkdirSync(join(server.data, "rebuilds", "left.over"));
  await server.restart({ environment: { COLMAP_PATH: fake.program, REBUILD_TIMEOUT_SECONDS: "1" } });
  expect((await rebuild(client, { taskId })).failure).toMatchObject({
    code: "rebuild.timedOut",
    params: { seconds: 1 },
  });
  expect(workFolders()).toEqual([]);
});

it("says what to install where there is no COLMAP", async () => {
  expect(await client.call("getRebuildTools")).toEqual({ hasColmap: true });
  await server.restart({ environment: { ...environment, COLMAP_PATH: fake.folder } });
  expect(await client.call("getRebuildTools")).toEqual({ hasColmap: false });
  await expect(start()).rejects.toThrow("apt install colmap");
});
