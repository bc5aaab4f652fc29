import { randomUUID } from "node:crypto";
import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { Client } from "#tests/server/support/client.ts";
import { spawnServer, temporaryFolder } from "#tests/server/support/server-process.ts";
import { median } from "./measure.ts";
import { EPSG, ROWS, writeSurvey } from "./survey.ts";

const ROUNDS = 25;
const EARLIER_EDITS = 3000;
const BULK = 100_000;

async function millisecondsOf(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

async function editorOf(user: Client, csv: string, rows: number) {
  const project = await user.createProject(String(rows), EPSG);
  await user.importFile(project.id, "points.csv", csv.split("\n", rows + 1).join("\n"));
  let [layer] = await user.layers(project.id);
  if (layer?.version.count !== rows) throw new Error("The survey was not imported whole.");
  let moves = 0;
  function move() {
    const id = (moves++ % rows) + 1;
    const vertices = [{ north: 3_375_000 + (moves % 2000), east: 528_000.5, height: 20 }];
    return { id, feature: { id, shape: "point" as const, name: `P${id}`, code: "GS", attributes: {}, vertices } };
  }
  return {
    save(length = 1) {
      const body = { clientId: randomUUID(), baseVersionId: layer.version.id, changes: Array.from({ length }, move) };
      return millisecondsOf(async () => (layer = await user.call("editLayer", { params: layer, body })));
    },
    open: () =>
      millisecondsOf(() => user.call("getLayerContent", { params: layer.version, query: { changes: "last" } })),
  };
}

/** One moved point, from the request to its reply. The two layers take turns, so that both meet the same machine. */
export async function benchEditing(): Promise<void> {
  const folder = temporaryFolder();
  const server = await spawnServer({ data: join(folder, "data") });
  try {
    const user = await new Client(server.url).createAdministrator(server.setupUrl);
    const csv = readFileSync(writeSurvey(folder), "utf8");
    const [small, large] = [await editorOf(user, csv, 1000), await editorOf(user, csv, ROWS)];
    async function compare() {
      const times = [];
      for (let round = 0; round < ROUNDS; round++) times.push([await small.save(), await large.save()]);
      const [thousand, million] = [0, 1].map((at) => Number(median(times.map((each) => each[at])).toPrecision(3)));
      return { "1,000 points": thousand, "1,000,000 points": million, met: million <= 1.5 * thousand + 50 };
    }
    const first = await compare();
    for (let edit = 0; edit < EARLIER_EDITS; edit++) await large.save();
    const later = await compare();
    const inLarge = (ms: number) => ({ "1,000,000 points": Math.round(ms) });
    console.table({
      "Save one edit, ms (median)": first,
      [`The same after ${EARLIER_EDITS} edits to the larger`]: later,
      "Fetch those edits, ms": inLarge(await large.open()),
      [`Save one edit of ${BULK} points, ms`]: inLarge(await large.save(BULK)),
    });
    if (!first.met || !later.met) process.exitCode = 1;
  } finally {
    await server.stop();
    rmSync(folder, { recursive: true });
  }
}

if (process.argv[1]?.endsWith("editing.ts")) await benchEditing();
