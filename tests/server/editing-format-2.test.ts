import { expect, it, onTestFinished, vi } from "vitest";
import { ERRORS } from "#core/contract/errors.ts";
import { editing, featuresIn, spot } from "./support/editing.ts";
import { layOut } from "./support/old-data.ts";
import { visitorOf } from "./support/shares.ts";
import { exportedRows, POINTS, ROWS } from "./support/site.ts";
import { TestServer } from "./support/test-server.ts";

it("opens the data of format 2 whole, and goes on from its edits", async () => {
  const server = new TestServer();
  onTestFinished(() => server.remove());
  onTestFinished(() => void vi.useRealTimers());
  vi.setSystemTime(Date.parse(layOut("format-2", server.data, "select max(trashedAt) from layers")) + 60_000);
  await server.restart();
  const client = await server.admin.signIn();
  const query = { spaceId: (await client.call("listSpaces")).items.find(({ name }) => name === "测量队").id };
  const [project] = (await client.call("listProjects", { query })).items;
  const [file] = (await client.call("listFiles", { query })).items;
  expect(String(await client.download("file-version", file.versionId))).toBe(POINTS);

  const [layer, ...others] = await client.layers(project.id);
  expect([layer, others]).toMatchObject([{ style: { colour: "#123456", labels: ["code"] }, nextFeatureId: 10 }, []]);
  const history = (await client.call("listLayerHistory", { params: layer, query: {} })).items.toReversed();
  const namesIn = async (version, reader = client) =>
    (await featuresIn(reader, version)).map(({ name }) => name).join();
  expect(await Promise.all(history.map(async (version) => [await namesIn(version), version.tally]))).toEqual([
    ["A,Б,C", null],
    ["Б,C,New", { added: 1, changed: 0, deleted: 1 }],
    ["Moved,C,New", { added: 0, changed: 1, deleted: 0 }],
    ["Moved,New", { added: 0, changed: 0, deleted: 1 }],
    ["Moved,C,New", null],
  ]);
  expect((await exportedRows(client, project.id, { versionId: layer.version.id }))[0]).toBe(
    "Moved,3362500.5,541300.25,,,1.20",
  );

  const visitor = visitorOf((await client.call("listShares", { query })).items[0], client);
  const [frozen] = (await visitor.call("listSharedLayers")).items;
  expect(await namesIn(frozen.version, visitor)).toBe("Б,C,New");

  const late = editing({ ...layer, version: history[0] }, spot(2, "Late"));
  expect((await client.attempt("editLayer", late)).code).toBe(ERRORS.editClash.code);
  const { version } = await client.call(
    "editLayer",
    editing(layer, spot(1, "Back"), spot(9, "Changed"), { id: 3, feature: null }),
  );
  expect([version.count, await namesIn(version)]).toEqual([3, "Back,Moved,Changed"]);

  const [trashed] = (await client.call("listTrash", { query })).items;
  const restored = await client.call("restoreLayer", { params: trashed });
  expect(await exportedRows(client, project.id, { versionId: restored.version.id })).toEqual(ROWS);
});
