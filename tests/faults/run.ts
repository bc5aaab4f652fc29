import { rmSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { temporaryFolder } from "#tests/server/support/server-process.ts";
import { fillDisk } from "./full-disk.ts";
import { killAtMoment } from "./kills.ts";
import { Rig } from "./rig.ts";
import { limitFileSize, mountTmpfs, type SmallDisk } from "./small-disk.ts";

const { values } = parseArgs({
  options: {
    short: { type: "boolean", default: false },
    kills: { type: "string" },
    fills: { type: "string" },
    seed: { type: "string", default: "1" },
    "no-mount": { type: "boolean", default: false },
  },
});

function countOf(option: "kills" | "fills", usual: number): number {
  const count = Number(values[option] ?? usual);
  if (!Number.isInteger(count) || count < 0)
    throw new Error(`--${option} takes a whole number, not "${values[option]}"`);
  return count;
}

const [kills, fills] = [countOf("kills", values.short ? 5 : 100), countOf("fills", values.short ? 1 : 6)];

/** A round makes two groups, and one person can own only 50. */
const ROUNDS_PER_FOLDER = 20;

function* batchesOf(count: number): Generator<number[]> {
  const rounds = Array.from({ length: count }, (_, at) => at + 1);
  while (rounds.length > 0) yield rounds.splice(0, ROUNDS_PER_FOLDER);
}

/** Runs the rounds on one new data folder. */
async function series(
  name: string,
  rounds: number[],
  folder: string,
  play: (rig: Rig, round: number) => Promise<string>,
  disk?: SmallDisk,
) {
  const rig = new Rig(join(folder, "data"));
  async function cleanUp(): Promise<void> {
    await rig.close();
    disk?.remove();
    rmSync(folder, { recursive: true, maxRetries: 5 });
  }
  let cleaning: Promise<void>;
  const leave = () => void (cleaning ??= cleanUp()).finally(() => process.exit(1));
  process.on("SIGINT", leave).on("SIGTERM", leave);
  try {
    await rig.setUp();
    for (const round of rounds) console.log(`${name} ${round}: ${await play(rig, round)}`);
    await rig.checkEverything();
  } catch (error) {
    console.error(`Failed with --seed ${values.seed}. The server's last words:\n${rig.server?.errors().slice(-3000)}`);
    throw error;
  } finally {
    await (cleaning ??= cleanUp());
    process.off("SIGINT", leave).off("SIGTERM", leave);
  }
}

for (const rounds of batchesOf(kills))
  await series("Kill", rounds, temporaryFolder(), (rig, moment) => killAtMoment(rig, values.seed, moment));
for (const rounds of batchesOf(fills)) {
  const folder = temporaryFolder();
  const disk = (!values["no-mount"] && mountTmpfs(folder)) || limitFileSize();
  console.log(`The full disk is ${disk.description}.`);
  await series("Full disk", rounds, folder, (rig, round) => fillDisk(rig, disk, values.seed, round), disk);
}
console.log(
  `Nothing was lost or half there: ${kills} kills and ${fills} full disks, in ${Math.round(process.uptime())} s.`,
);
