import type { ChildProcess } from "node:child_process";
import { subscribe } from "node:diagnostics_channel";
import { afterAll, beforeAll, expect, it } from "vitest";
import { ERRORS } from "#core/contract/errors.ts";
import { findJob } from "#server/platform/jobs/job-rows.ts";
import { type Client, until } from "./support/client.ts";
import { POINTS } from "./support/site.ts";
import { TestServer } from "./support/test-server.ts";

const children: ChildProcess[] = [];
let frozen = false;
subscribe("child_process", ({ process: child }: { process: ChildProcess }) => {
  children.push(child);
  child.once("spawn", () => frozen && child.kill("SIGSTOP"));
});
const living = () => children.filter(({ exitCode, signalCode }) => exitCode === null && signalCode === null);

/** Stops the job processes in their tracks, so that a job stays running for as long as a test needs. */
function freeze(on: boolean): void {
  frozen = on;
  for (const child of living()) child.kill(on ? "SIGSTOP" : "SIGCONT");
}

let server: TestServer;
let client: Client;
beforeAll(async () => void (client = (server = await TestServer.start()).admin));
afterAll(() => server.remove());

const jobRow = ({ job }) => findJob(server.running.platform.db, job.id);
const untilRunning = (imported, kills = 0) =>
  until(async () => {
    const row = await jobRow(imported);
    return row.status === "running" && row.kills === kills && (await client.call("getJob", { params: row }));
  });

async function heldImport(name: string) {
  freeze(true);
  const project = await client.createProject(name, 4547);
  const { importId: id } = await client.upload(project.id, "points.csv", POINTS);
  const imported = await client.call("getImport", { params: { id } });
  await untilRunning(imported);
  return imported;
}

function crash(): void {
  for (const child of living()) child.kill("SIGKILL");
}

it("cancels a job by ending its process, and runs the import again", async () => {
  const imported = await heldImport("Cancelled");
  const [child] = living();
  const again = await client.attempt("runImport", { params: imported, body: { settings: {} } });
  expect(again.code).toBe(ERRORS.importBusy.code);
  expect((await client.call("cancelJob", { params: imported.job })).status).toBe("cancelled");
  await until(() => child.signalCode);
  expect([(await client.settled(imported.id)).status, await client.layers(imported.projectId)]).toEqual([
    "cancelled",
    [],
  ]);

  freeze(false);
  expect((await client.runImport(imported.id, { settings: {} })).status).toBe("done");
});

it("finishes a job that a restart interrupted, once", async () => {
  const imported = await heldImport("Interrupted");
  await server.running.close();
  expect(living()).toEqual([]);
  freeze(false);
  await server.restart();
  expect((await client.settled(imported.id)).status).toBe("done");
  expect(await client.layers(imported.projectId)).toHaveLength(1);
});

it("tries again after one crash", async () => {
  const imported = await heldImport("Crashed once");
  crash();
  freeze(false);
  expect((await client.settled(imported.id)).status).toBe("done");
  expect((await jobRow(imported)).kills).toBe(1);
});

it("fails after the second crash", async () => {
  const imported = await heldImport("Crashed twice");
  crash();
  await untilRunning(imported, 1);
  crash();
  freeze(false);
  expect(await client.settled(imported.id)).toMatchObject({ status: "refused", reasons: [{ code: "jobCrashed" }] });
});

it.each([
  [{ JOB_TIMEOUT_SECONDS: "0.001" }, "jobTimedOut"],
  [{ JOB_MEMORY_MB: "128" }, "jobOutOfMemory"],
])("stops a job at the limit %o, and keeps its file", async (environment, code) => {
  await server.restart({ environment });
  const { id } = await client.createProject(code, 4547);
  const content = POINTS + "P,3362400.120,541200.500,21.000,CP\n".repeat(400_000);
  const refused = await client.importFile(id, "large.csv", content);
  expect(refused).toMatchObject({ status: "refused", reasons: [{ code }], job: { status: "failed" } });
  expect((await client.download("file-version", refused.files[0].versionId)).length).toBe(Buffer.byteLength(content));
});
