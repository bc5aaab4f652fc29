import assert from "node:assert/strict";
import { setTimeout as delay } from "node:timers/promises";
import type { Rig } from "./rig.ts";
import { seeded } from "./seeded.ts";
import type { SmallDisk } from "./small-disk.ts";
import { type Step, unwatched, type Workload } from "./workload.ts";

const REFUSAL = /^\w+: 507 .*disk is full|^import: refused diskFull$/;
const WAITING = "import: waits for room";

/** A job whose failure cannot be written down stays unfinished until there is room, so it is not waited for to the end. */
const impatient: Step = async (name, work) => {
  if (name !== "job") return work();
  const giveUp = delay(3000, undefined, { ref: false }).then(() => Promise.reject(new Error(WAITING)));
  return Promise.race([work(), giveUp]);
};

async function refusalOf(workload: Workload): Promise<string> {
  try {
    for (;;) await workload.advance(impatient);
  } catch (error) {
    const { message } = error as Error;
    if (message !== WAITING) assert.match(message, REFUSAL);
    return message;
  }
}

/**
 * Works until every workload is refused. In odd rounds the same server must then carry on once there is room. In even
 * rounds it is killed on the full disk. Resolves to a line on what was refused.
 */
export async function fillDisk(rig: Rig, disk: SmallDisk, seed: string, round: number): Promise<string> {
  const workloads = await rig.startWorkloads(`${seed} full ${round}`);
  await Promise.all([...workloads.values()].map((workload) => workload.advance(unwatched)));
  const roomBytes = seeded(`${seed} room ${round}`).between(0, 3 * 2 ** 20);
  rig.hasBeenFull = true;
  disk.fill(roomBytes, rig.server.pid);
  const refusals = await Promise.all([...workloads.values()].map(refusalOf));
  // Reading needs no room.
  await workloads.get("upload").check();

  if (round % 2 === 0) {
    await rig.kill();
    if (disk.outlastsServer) {
      // It may start, or say why not.
      await rig.start().catch((error: Error) => assert.match(error.message, /disk is full|no space left/));
      await rig.kill();
      disk.makeRoom(rig.server.pid);
    }
    await rig.start();
  } else disk.makeRoom(rig.server.pid);
  await rig.recover(workloads);
  return `${roomBytes} bytes of room; ${refusals.map((refusal) => refusal.slice(0, 60)).join(" | ")}`;
}
