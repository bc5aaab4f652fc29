import { setTimeout as delay } from "node:timers/promises";
import type { Rig } from "./rig.ts";
import { seeded } from "./seeded.ts";
import type { Step } from "./workload.ts";

/** Taken in turn. The first five are one of each workload, for a short run. */
const TARGETS = [
  "upload commit",
  "import job",
  "edit save",
  "transfer pay",
  "stripe pay",
  "upload chunk",
  "import commit",
  "transfer order",
  "stripe choose",
  "upload reserve",
];

/**
 * Runs every workload at once, and kills the server during the target step. The seed chooses at which of its turns, and
 * how far into the time that its last turn took. Resolves to a line on what was cut off.
 */
export async function killAtMoment(rig: Rig, seed: string, moment: number): Promise<string> {
  const target = TARGETS[(moment - 1) % TARGETS.length];
  const random = seeded(`${seed} ${moment}`);
  const [turn, share] = [random.between(2, 4), random.fraction()];
  const workloads = await rig.startWorkloads(`${seed} ${moment}`);
  const cutOff: string[] = [];
  let [turns, lastDuration, isKilled] = [0, 0, false];
  let killing: Promise<void>;

  async function killSoon(): Promise<void> {
    await delay(share * lastDuration);
    isKilled = true;
    await rig.kill();
  }

  const stepOf =
    (workload: string): Step =>
    async (step, work) => {
      const [name, began, wasAlive] = [`${workload} ${step}`, performance.now(), !isKilled];
      if (name === target && ++turns === turn) killing = killSoon();
      try {
        return await work();
      } catch (error) {
        if (wasAlive) cutOff.push(name);
        throw error;
      } finally {
        if (name === target) lastDuration = performance.now() - began;
      }
    };

  await Promise.all(
    [...workloads].map(async ([name, workload]) => {
      try {
        for (;;) await workload.advance(stepOf(name));
      } catch (error) {
        // This is how fetch reports a lost connection. Any reply that came must have been a good one.
        if (!(isKilled && error instanceof TypeError && error.cause)) throw error;
      }
    }),
  );
  await killing;
  await rig.start();
  await rig.recover(workloads);
  return `aimed at ${target}; cut off ${cutOff.toSorted().join(", ") || "nothing"}`;
}
