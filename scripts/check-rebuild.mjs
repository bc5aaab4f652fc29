// Rebuilds a corpus's four Phantom 4 RTK photos through the built server, and measures its manifest's points in them.
import { readdirSync, readFileSync, rmSync } from "node:fs";
import { join, parse } from "node:path";
import { Client } from "#tests/server/support/client.ts";
import { endOf, rebuild, taskOf } from "#tests/server/support/rebuild.ts";
import { spawnServer, temporaryFolder } from "#tests/server/support/server-process.ts";

const [corpus, SET, UTM_51N] = [process.argv[2], "photos/odm-p4rtk", 32_651];
const manifest = JSON.parse(readFileSync(join(corpus, "manifest.json"), "utf8"));
const { dsmPointsProjected } = manifest.find(({ file }) => file === `${SET}/reconstruction.json`).expected;
const names = readdirSync(join(corpus, SET, "images"));

/** The points come from OpenDroneMap's adjustment of the whole flight, so they are a second opinion and not the truth. */
async function compare(client, taskId, when) {
  const deviations = [];
  for (const { ENZ, pixels } of dsmPointsProjected) {
    const marks = Object.entries(pixels).map(([stem, [x, y]]) => ({
      photo: names.find((name) => parse(name).name === stem),
      x,
      y,
    }));
    const point = await client.call("extractAltitude", { body: { taskId, marks } });
    const [plan, height] = [Math.hypot(point.east - ENZ[0], point.north - ENZ[1]), Math.abs(point.height - ENZ[2])];
    const [off, sigma] = [
      [plan, height],
      [point.sigmaPlan, point.sigmaHeight],
    ].map((both) => both.map((length) => length.toFixed(3)).join(" and "));
    console.log(`${when}: ${off} m out in plan and height, with sigmas of ${sigma}`);
    deviations.push(plan / point.sigmaPlan, height / point.sigmaHeight);
  }
  return Math.max(...deviations);
}

const data = temporaryFolder();
const server = await spawnServer({ data, environment: { COLMAP_THREADS: "1" } });
try {
  const client = await new Client(server.url).createAdministrator(server.setupUrl);
  const { id: projectId } = await client.createProject("Flight", UTM_51N);
  for (const name of names) await client.upload(projectId, name, readFileSync(join(corpus, SET, "images", name)));
  const made = await endOf(
    client,
    await client.call("importPhotos", { body: { projectId, folderId: projectId, name: "Flight" } }),
  );
  if (!made.layerId) throw new Error(`No task was made: ${JSON.stringify(made.failure)}`);
  await compare(client, made.layerId, "From the EXIF");

  const { failure, notes } = await rebuild(client, { taskId: made.layerId });
  if (failure) throw new Error(`The rebuild failed: ${JSON.stringify(failure)} ${server.errors()}`);
  const { task } = await client.call("loadModel", { body: { taskId: made.layerId } });
  const { oriented, tiePoints, reprojection } = (await taskOf(client, task.version)).rebuilding;
  const worst = await compare(client, made.layerId, "Rebuilt");
  console.log(
    `${oriented} of ${names.length} photos oriented, by ${tiePoints} tie points at ${reprojection.toFixed(2)} px`,
  );
  console.log(`The worst point is ${worst.toFixed(1)} sigmas out. Notes: ${notes.map(({ code }) => code).join(", ")}`);
  if (!(oriented === 4 && worst < 3)) process.exitCode = 1;
} finally {
  await server.stop();
  rmSync(data, { recursive: true });
}
