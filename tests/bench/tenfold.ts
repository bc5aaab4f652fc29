import { readFileSync, rmSync } from "node:fs";
import { basename, join } from "node:path";
import { temporaryFolder } from "#tests/server/support/server-process.ts";
import { writePlan } from "./cad.ts";
import { importTimed, timed } from "./importing.ts";
import { median, report, tenfold } from "./measure.ts";
import { writeSurvey } from "./survey.ts";
import { secondsOfVolume, tinsOf } from "./volume.ts";

const ROUNDS = 3;

/** The median seconds of importing a file, and of exporting its layer. */
async function inAndOut(path: string, folder: string, format: string): Promise<number[]> {
  const rounds = [];
  for (let round = 0; round < ROUNDS; round++) {
    const data = join(folder, "data");
    const { server, user, layer, seconds } = await importTimed(basename(path), readFileSync(path), data);
    const asked = { projectId: layer.projectId, name: "out", format, layers: [{ versionId: layer.version.id }] };
    const exported = await timed(server.pid, async () => {
      const { job } = await user.export(asked as never);
      if (job.status !== "done") throw new Error(`The export ended as ${job.status}.`);
    }).finally(() => server.stop());
    rmSync(data, { recursive: true });
    rounds.push([seconds, exported.seconds]);
  }
  return [0, 1].map((at) => median(rounds.map((round) => round[at])));
}

/** Whether ten times the data costs about ten times the time. */
export async function benchTenfold(): Promise<void> {
  const [folder, points, plans] = [temporaryFolder(), [], []];
  try {
    for (const rows of [300_000, 3_000_000]) points.push(await inAndOut(writeSurvey(folder, rows), folder, "csv"));
    for (const entities of [40_000, 400_000]) plans.push(await inAndOut(writePlan(folder, entities), folder, "dxf"));
  } finally {
    rmSync(folder, { recursive: true });
  }
  const volumes = [100_000, 1_000_000]
    .map(tinsOf)
    .map((tins) => median(Array.from({ length: ROUNDS }, () => secondsOfVolume(tins))));
  report({
    "Import 300,000 points, s": tenfold(points.map(([imported]) => imported)),
    "Export them as CSV, s": tenfold(points.map(([, exported]) => exported)),
    "Import 40,000 DXF entities, s": tenfold(plans.map(([imported]) => imported)),
    "Export them as DXF, s": tenfold(plans.map(([, exported]) => exported)),
    "Volume between TINs of 100,000 points, s": tenfold(volumes),
  });
}

if (process.argv[1] === import.meta.filename) await benchTenfold();
