import { writeFileSync } from "node:fs";
import { join } from "node:path";
import sharp from "sharp";
import { afterAll, beforeAll, expect, it } from "vitest";
import { SAMPLE_SHOTS, SAMPLE_TARGETS, samplePhotos } from "#core/survey/sample-photos.ts";
import { SAMPLE_PHOTO_DIRECTORY } from "#server/platform/locations.ts";
import { endOf, rebuild, sampleTaskOf, taskOf } from "#tests/server/support/rebuild.ts";
import { TestServer } from "#tests/server/support/test-server.ts";
import { python, scratchPath } from "./support.ts";

let [server, task, found]: [TestServer?, Awaited<ReturnType<typeof sampleTaskOf>>?, { point; pixels; marks }[]?] = [];

beforeAll(async () => {
  const pixels = {};
  for (const { name } of SAMPLE_SHOTS) {
    pixels[name] = scratchPath("grey");
    writeFileSync(pixels[name], await sharp(join(SAMPLE_PHOTO_DIRECTORY, name)).greyscale().raw().toBuffer());
  }
  const job = { poses: samplePhotos("en-US").poses.text, pixels, targets: SAMPLE_TARGETS };
  found = python("find-targets.py", [], JSON.stringify(job));
  server = await TestServer.start({ environment: { PATH: process.env.PATH, COLMAP_THREADS: "1" } });
  task = await sampleTaskOf(server.admin);
});
afterAll(() => server.remove());

const missOf = ({ east, north, height }, nth: number) =>
  Math.hypot(east - SAMPLE_TARGETS[nth].east, north - SAMPLE_TARGETS[nth].north, height - SAMPLE_TARGETS[nth].height);

const measure = (nth: number, more = {}) =>
  server.admin.call("extractAltitude", { body: { taskId: task.id, marks: found[nth].marks, ...more } });

it("shows each of the sample's targets where NumPy intersects it at its known place", () => {
  for (const [
    nth,
    {
      point: [east, north, height],
      pixels,
    },
  ] of found.entries()) {
    expect(missOf({ east, north, height }, nth)).toBeLessThan(0.005);
    expect(pixels).toBeLessThan(0.25);
  }
});

it("measures them in the sample's task, and with one mark on its terrain", async () => {
  const surfaceId = (await server.admin.layers(task.projectId)).find(({ kind }) => kind === "surface").id;
  for (const [nth, { marks }] of found.entries()) {
    expect(missOf(await measure(nth), nth)).toBeLessThan(0.005);
    expect(missOf(await measure(nth, { marks: [marks[2]], surfaceId }), nth)).toBeLessThan(0.01);
  }
});

it(
  "recovers the targets with COLMAP, from rough positions, a rough lens, no attitudes and three control points",
  { timeout: 600_000 },
  async () => {
    const { admin } = server;
    const rows = SAMPLE_SHOTS.map(({ name, north, east, height }, nth) =>
      [
        name,
        north + 1.5 + 0.3 * Math.sin(2 * nth),
        east - 2 + 0.3 * Math.cos(5 * nth),
        height + 3 - 0.4 * (nth % 2),
        "0.3,0.3,3,5,1030,0.03",
      ].join(","),
    );
    const heading =
      "Photo,Northing,Easting,Elevation,Sigma plan,Sigma height,Shared sigma plan,Shared sigma height,fx,Sigma lens";
    const { file } = await admin.upload(task.projectId, "rough.csv", [heading, ...rows].join("\n"));
    const body = { projectId: task.projectId, taskId: task.id, name: task.name, poseFileId: file.id };
    expect((await endOf(admin, await admin.call("importPhotos", { body }))).failure).toBeNull();

    const control = [0, 3, 4].map((nth) => ({ ...SAMPLE_TARGETS[nth], marks: found[nth].marks }));
    expect(await rebuild(admin, { taskId: task.id, control })).toMatchObject({
      failure: null,
      job: { status: "done" },
    });
    const { task: layer, cloud } = await admin.call("loadModel", { body: { taskId: task.id } });
    const { rebuilding, lenses } = await taskOf(admin, layer.version);
    expect(rebuilding).toMatchObject({
      oriented: 6,
      control: control.map(() => ({ isUsed: true })),
      cloud: { id: cloud.id },
    });
    expect(lenses[0].k1).toBeCloseTo(-0.12, 1);
    for (const nth of found.keys()) {
      const point = await measure(nth);
      expect(missOf(point, nth)).toBeLessThan(Math.min(0.02, Math.hypot(point.sigmaPlan, point.sigmaHeight)));
    }
  },
);
