import { expect, it, onTestFinished, vi } from "vitest";
import { driveOf, expectBooksToBalance } from "./support/drive.ts";
import { layOut } from "./support/old-data.ts";
import { exportedRows, FOOTPRINT, POINTS, ROWS } from "./support/site.ts";
import { TestServer } from "./support/test-server.ts";

it("opens the data of format 1 whole: projects, files, versions, layers and the trash", async () => {
  const server = new TestServer();
  onTestFinished(() => server.remove());
  onTestFinished(() => void vi.useRealTimers());
  vi.setSystemTime(Date.parse(layOut("format-1", server.data, "select max(trashedAt) from folders")) + 60_000);
  await server.restart();
  const drive = await driveOf(await server.admin.signIn());
  const { client, roots, list } = drive;
  expect(Object.keys(roots)).toHaveLength(11);

  const [project, ...others] = await list(roots["02"]);
  expect([project, others]).toMatchObject([{ kind: "project", name: "Мост 10/A" }, []]);
  const files = await list(project.id);
  expect(files).toMatchObject([
    { name: "notes 2.bin", footprint: null },
    { name: "notes 10.bin", version: { number: 2 } },
    { name: "points.csv", projectId: project.id, footprint: FOOTPRINT.map((edge) => expect.closeTo(edge, 6)) },
  ]);
  const { items: versions } = await client.call("listFileVersions", { params: files[1], query: {} });
  const texts = [...versions, files[2].version].map(async ({ id }) =>
    String(await client.download("file-version", id)),
  );
  expect(await Promise.all(texts)).toEqual(["second", "first", POINTS]);

  const [deleted] = await drive.trash();
  expect(await drive.refusal("listEntries", { query: { folderId: deleted.id } })).toBe("notFound");
  await drive.restore(deleted.id);
  for (const { id } of [project, deleted]) {
    const [layer] = await client.layers(id);
    expect(await exportedRows(client, id, { versionId: layer.version.id })).toEqual(ROWS);
  }
  expect(await drive.names(roots["04"])).toEqual(["Deleted", "Мост 10_A"]);
  await expectBooksToBalance(server, drive);
});
