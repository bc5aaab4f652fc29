import { readFileSync } from "node:fs";
import { expect, it, onTestFinished, vi } from "vitest";
import { NO_CONTROL } from "#core/survey/control.ts";
import { DEFAULT_TOLERANCES } from "#core/survey/quality/tolerances.ts";
import { restore } from "./support/archives.ts";
import type { Client } from "./support/client.ts";
import { featuresIn } from "./support/editing.ts";
import { layOut } from "./support/old-data.ts";
import { POINTS } from "./support/site.ts";
import { TestServer } from "./support/test-server.ts";

/** Both fixtures hold this project: a file, a typed column, an edit and a shift of one point. */
async function expectWhole(client: Client, projectId: string) {
  const [layer, ...others] = await client.layers(projectId);
  expect([layer, others]).toMatchObject([{ style: { colour: "#123456", opacity: 0.5 }, nextFeatureId: 10 }, []]);
  const { files } = await client.call("getImport", { params: { id: layer.version.importId } });
  expect(String(await client.download("file-version", files[0].versionId))).toBe(POINTS);
  const heightsIn = async (version) =>
    (await featuresIn(client, version)).map(({ name, vertices }) => `${name} ${vertices[0].height}`).join();
  const versions = (await client.call("listLayerVersions", { params: layer })).items.toReversed();
  expect(await Promise.all(versions.map(heightsIn))).toEqual([
    "A 21,Б 22.5,C null",
    "A 21,Б 22.5,C null",
    "A 21,Б 24,New null",
  ]);
  expect((await featuresIn(client, layer.version))[2].attributes).toEqual({ Глубина: "1.20" });
  expect(await client.call("getReviewSettings", { params: { id: projectId } })).toMatchObject({
    control: NO_CONTROL,
    tolerances: DEFAULT_TOLERANCES,
  });
  const { version } = await client.call("setSteps", {
    params: layer,
    body: { baseVersionId: layer.version.id, steps: [] },
  });
  expect(await heightsIn(version)).toBe("A 21,Б 22.5,New null");
}

it("opens the data of format 3 whole, and knows which of its exports are out of date", async () => {
  const server = new TestServer();
  onTestFinished(() => server.remove());
  onTestFinished(() => void vi.useRealTimers());
  vi.setSystemTime(Date.parse(layOut("format-3", server.data, "select max(createdAt) from activity")) + 60_000);
  await server.restart();
  const client = await server.admin.signIn();
  const query = { spaceId: client.spaceId };
  const marked = (await client.call("listOutdatedCopies", { query })).items.map(async (copy) => [
    (await client.call("getExport", { params: { id: copy.exportId } })).fileName,
    copy.fileVersionId.slice(0, 8),
    copy.outdated,
  ]);
  // The first and the last are the same bytes. "final.csv", between them, is current.
  expect(await Promise.all(marked)).toMatchObject([
    ["road.csv", "121aa36c", [{ reason: "systemChanged" }]],
    ["early.csv", "ecc3a2e2", [{ reason: "layerChanged", causes: ["setup", "edit"] }]],
  ]);
  const { items } = await client.call("listProjects", { query });
  await expectWhole(client, items.find(({ name }) => name === "桥 Мост").id);
});

it("opens an archive of format 2 with its history and its step", async () => {
  const server = await TestServer.start();
  onTestFinished(() => server.remove());
  const { project } = await restore(server.admin, readFileSync("tests/fixtures/archives/format-2-history.survey.zip"));
  await expectWhole(server.admin, project.id);
});
