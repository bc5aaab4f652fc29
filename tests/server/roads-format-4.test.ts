import { readFileSync } from "node:fs";
import { expect, it, onTestFinished, vi } from "vitest";
import { sampleRoad } from "#core/survey/sample-road.ts";
import { restore } from "./support/archives.ts";
import type { Client } from "./support/client.ts";
import { featuresIn } from "./support/editing.ts";
import { layOut } from "./support/old-data.ts";
import { TestServer } from "./support/test-server.ts";

/** Both fixtures hold this project: a file, an edit and a control point. */
async function expectWhole(client: Client, projectId: string) {
  const [layer] = await client.layers(projectId);
  expect((await featuresIn(client, layer.version)).map(({ name }) => name)).toEqual(["A", "Б", "C", "New"]);
  expect((await client.call("getReviewSettings", { params: { id: projectId } })).control.points).toMatchObject([
    { name: "A", north: 3_362_400.12 },
  ]);
  await client.call("createRoad", { body: { spaceId: client.spaceId, projectId, ...sampleRoad("en-US") } });
  expect((await client.layers(projectId)).map(({ kind }) => kind)).toEqual(["features", "road"]);
}

it("opens the data of format 4 whole, with what its roads' folder held", async () => {
  const server = new TestServer();
  onTestFinished(() => server.remove());
  onTestFinished(() => void vi.useRealTimers());
  vi.setSystemTime(Date.parse(layOut("format-4", server.data, "select max(createdAt) from activity")) + 60_000);
  await server.restart();
  const client = await server.admin.signIn();
  const query = { spaceId: client.spaceId };
  const [file] = (await client.call("listFiles", { query: { ...query, search: "old" } })).items;
  expect(String(await client.download("file-version", file.versionId))).toBe("JD1,1,2\n");
  await expectWhole(client, (await client.call("listProjects", { query })).items[0].id);
});

it("opens an archive of format 3", async () => {
  const server = await TestServer.start();
  onTestFinished(() => server.remove());
  const { project } = await restore(server.admin, readFileSync("tests/fixtures/archives/format-3.survey.zip"));
  await expectWhole(server.admin, project.id);
});
