import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, rmSync } from "node:fs";
import { setTimeout as delay } from "node:timers/promises";
import { Client } from "#tests/server/support/client.ts";
import { spawnServer } from "#tests/server/support/server-process.ts";
import { residentBytes, withPeak } from "./measure.ts";
import { EPSG, OGR2OGR, reprojecting, ROWS } from "./survey.ts";

const SAMPLE_MS = 25;
/** A server that has been up for this long has its spare job process waiting. */
export const IDLE_MS = 2500;

export async function timed(pid: number, work: () => Promise<unknown>) {
  const { result: seconds, peak: bytes } = await withPeak(
    () => residentBytes(pid),
    SAMPLE_MS,
    async () => {
      const start = performance.now();
      await work();
      return (performance.now() - start) / 1000;
    },
  );
  return { seconds, bytes };
}

/** A new server's first import, from the upload's last byte to the stored layer. The server is left running. */
export async function importTimed(name: string, bytes: Uint8Array, data: string) {
  // Our import waits for the disk, which must not still be writing the last round's files.
  execFileSync("sync");
  const server = await spawnServer({ data });
  const user = await new Client(server.url).createAdministrator(server.setupUrl);
  const project = await user.createProject("Million", EPSG);
  const { uploadId } = await user.send(project.id, name, bytes);
  await delay(IDLE_MS);

  const figures = await timed(server.pid, async () => {
    const { importId: id } = await user.call("commitUpload", { body: { uploadId } });
    while ((await user.call("getImport", { params: { id } })).status === "reading") await delay(50);
  });
  const [layer] = await user.layers(project.id);
  if (!layer?.version.footprint) {
    await server.stop();
    throw new Error(`${name} was not imported.`);
  }
  return { ...figures, server, user, layer };
}

export async function importOurs(csv: string, data: string) {
  const imported = await importTimed("million.csv", readFileSync(csv), data);
  if (imported.layer.version.count !== ROWS) throw new Error("The survey was not imported whole.");
  return imported;
}

export async function importPeer(csv: string, output: string) {
  rmSync(output, { force: true });
  const child = spawn(OGR2OGR, reprojecting(csv, "FlatGeobuf", output), { stdio: "inherit" });
  return timed(child.pid, async () => {
    if ((await once(child, "close"))[0] !== 0) throw new Error("ogr2ogr failed.");
  });
}
