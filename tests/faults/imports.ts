import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { featuresIn } from "#tests/server/support/editing.ts";
import { Transfer } from "./transfer.ts";
import type { StartWorkload } from "./workload.ts";

/** Name, northing, easting and height in EPSG:4547. Eighths are exact both as text and as numbers. */
const pointsOf = (file: number, count: number) =>
  Array.from({ length: count }, (_, at) => [
    `P${file}-${at}`,
    3_362_400 + Math.floor(at / 100) + 0.125,
    541_200 + (at % 100) + 0.375,
    20 + (file % 8) / 8,
  ]);

export const startImports: StartWorkload = async (office, random) => {
  const { client } = office;
  const project = await client.createProject(randomUUID(), 4547);
  const files: { transfer: Transfer; count: number; isDone: boolean }[] = [];

  function addFile(): void {
    const [number, count] = [files.length, random.between(100, 5000)];
    const text = () => Buffer.from(["Name,Northing,Easting,Elevation", ...pointsOf(number, count)].join("\n"));
    files.push({ transfer: new Transfer(client, project.id, `day-${number}.csv`, text), count, isDone: false });
  }

  return {
    async advance(step) {
      if (files.length === 0 || files.at(-1).isDone) addFile();
      const file = files.at(-1);
      const isResumed = file.transfer.committed !== undefined;
      await file.transfer.finish(step);
      const id = file.transfer.committed.importId;
      // A kill must not fail an import, but a full disk does, and its user then tries again.
      if (isResumed && office.hasBeenFull && (await client.call("getImport", { params: { id } })).status === "refused")
        await client.call("runImport", { params: { id }, body: { settings: {} } });
      const { status, reasons } = await step("job", () => client.settled(id));
      if (status !== "done") throw new Error(`import: ${status} ${reasons.map(({ code }) => code).join()}`);
      file.isDone = true;
    },

    async check() {
      const layers = await client.layers(project.id);
      const open = (await client.call("listImports", { query: { projectId: project.id } })).items;
      for (const [number, { transfer, count, isDone }] of files.entries()) {
        const own = layers.filter(({ name }) => `${name}.csv` === transfer.name);
        const isRefused = !isDone && office.hasBeenFull && open.some(({ status }) => status === "refused");
        const expected = (await transfer.check()) && !isRefused ? 1 : 0;
        assert.equal(own.length, expected, `${transfer.name} has ${own.length} layers`);
        if (expected === 0) continue;
        const features = await featuresIn(client, own[0].version);
        const points = features.map(({ name, vertices: [{ north, east, height }] }) => [name, north, east, height]);
        assert.deepEqual(points, pointsOf(number, count));
      }
    },
  };
};
