import { rmSync } from "node:fs";
import { join } from "node:path";
import sharp from "sharp";
import { Client } from "#tests/server/support/client.ts";
import { photoRun } from "#tests/server/support/photos.ts";
import { spawnServer, temporaryFolder } from "#tests/server/support/server-process.ts";
import { inBrowser } from "./drawing.ts";
import { median, report } from "./measure.ts";
import { EPSG } from "./survey.ts";

const [SIZES, ROUNDS, WIDTH, HEIGHT] = [[50, 500], 5, 4000, 3000];

/** Strips of 25 photos, 20 m apart, looking straight down. A few bytes after its end make each file its own. */
async function taskOf(user: Client, count: number, picture: Buffer) {
  const { id: projectId } = await user.createProject(`Flight ${count}`, EPSG);
  const { id: folderId } = await user.call("createFolder", { body: { parentId: projectId, name: "photos" } });
  const rows = ["Photo,North,East,Height,Omega,Phi,Kappa,Scene distance,Image width,Image height,fx,fy,cx,cy"];
  for (let nth = 0; nth < count; nth++) {
    await user.upload(folderId, `${nth}.jpg`, Buffer.concat([picture, Buffer.from(String(nth))]));
    const place = [3_362_000 + 20 * (nth % 25), 541_000 + 40 * Math.floor(nth / 25), 120];
    rows.push([`${nth}.jpg`, ...place, 0, 0, 0, 100, WIDTH, HEIGHT, 3000, 3000, 1999.5, 1499.5].join());
  }
  await user.upload(folderId, "poses.csv", rows.join("\n"));
  const [{ id: poseFileId }] = (await user.call("listPhotoSources", { query: { projectId } })).poseFiles;
  const start = performance.now();
  const { layerId, failure } = await photoRun(user, { projectId, folderId, poseFileId });
  if (failure) throw new Error(`The task was not made: ${failure.code}`);
  return { address: `/rtkimg?project=${projectId}&task=${layerId}`, making: (performance.now() - start) / 1000 };
}

export async function benchPhotos(): Promise<void> {
  const folder = temporaryFolder();
  const server = await spawnServer({ data: join(folder, "data") });
  try {
    const user = await new Client(server.url).createAdministrator(server.setupUrl);
    const noise = { type: "gaussian", mean: 120, sigma: 6 } as const;
    const picture = await sharp({ create: { width: WIDTH, height: HEIGHT, channels: 3, background: "grey", noise } })
      .jpeg()
      .toBuffer();
    const tasks = [];
    for (const size of SIZES) tasks.push(await taskOf(user, size, picture));
    const secondsToOpen = (address: string) =>
      inBrowser(async (page) => {
        await page.context().addCookies([{ name: "token", value: user.token, url: server.url }]);
        const start = performance.now();
        await page.goto(server.url + address);
        await page.locator('canvas[aria-busy="false"]').waitFor();
        await page.locator('[data-drawn-cameras]:not([data-drawn-cameras="0"])').waitFor();
        return (performance.now() - start) / 1000;
      });
    const times = tasks.map(() => []);
    for (let round = 0; round < ROUNDS; round++)
      for (const [at, { address }] of tasks.entries()) times[at].push(await secondsToOpen(address));
    const [small, large] = times.map(median);
    report({
      "Making a task, s": { "50 photos": tasks[0].making, "500 photos": tasks[1].making },
      "Opening it, s (median)": {
        "50 photos": small,
        "500 photos": large,
        target: "1.5 times",
        met: large <= 1.5 * small,
      },
    });
  } finally {
    await server.stop();
    rmSync(folder, { recursive: true });
  }
}

if (process.argv[1] === import.meta.filename) await benchPhotos();
