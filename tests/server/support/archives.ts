import { createHash, randomUUID } from "node:crypto";
import { unzipSync, zipSync } from "fflate";
import { sql } from "kysely";
import type { LayerVersion } from "#core/contract/schemas/layers.ts";
import { measureLayer } from "#server/layers/measuring.ts";
import { type Client, until } from "./client.ts";
import { exportedRows, POINTS } from "./site.ts";
import type { TestServer } from "./test-server.ts";

export const sha256 = (bytes: string | Uint8Array) => createHash("sha256").update(bytes).digest("hex");

export const ended = (client: Client, { id }: { id: string }) =>
  until(async () => {
    const run = await client.call("getArchiveRun", { params: { id } });
    return !["queued", "running"].includes(run.job.status) && run;
  });

export async function backUp(client: Client, projectId: string) {
  return ended(client, await client.call("backUpProject", { body: { projectId } }));
}

export async function archiveOf(client: Client, projectId: string): Promise<Buffer> {
  const { file, failure } = await backUp(client, projectId);
  if (!file) throw new Error(JSON.stringify(failure));
  return client.download("file-version", file.versionId);
}

export async function backupsOf(client: Client) {
  const { items } = await client.call("listFolderTypes", { query: { spaceId: client.spaceId } });
  return items.find(({ type }) => type === "16");
}

export async function restore(client: Client, archive: Uint8Array, spaceId = client.spaceId) {
  const { file } = await client.upload((await backupsOf(client)).id, `${randomUUID()}.survey.zip`, archive);
  return ended(client, await client.call("restoreArchive", { body: { fileVersionId: file.versionId, spaceId } }));
}

/** Unpacked and packed again by another library. A changed manifest gets a checksum that fits it. */
export function repacked(archive: Uint8Array, change: (manifest, entries: Record<string, Uint8Array>) => unknown) {
  const entries = unzipSync(archive);
  const before = String(Buffer.from(entries["manifest.json"]));
  const manifest = JSON.parse(before);
  change(manifest, entries);
  if (JSON.stringify(manifest) !== JSON.stringify(JSON.parse(before))) {
    entries["manifest.json"] = Buffer.from(JSON.stringify(manifest));
    entries.SHA256SUMS = Buffer.from(`${sha256(entries["manifest.json"])}  manifest.json\n`);
  }
  return zipSync(entries, { level: 1 });
}

export const RESURVEY = "Name,Northing,Easting,Elevation,Code\nR1,3362401.1000,541201.2000,20.3000,CP\n";

/** A project with one of everything that an archive holds. */
export async function createHistory(server: TestServer, client: Client, name: string) {
  const { id: projectId } = await client.createProject(name, 4547);
  await client.call("updateFolder", { params: { id: projectId }, body: { remark: "Заказ 17" } });
  const folder = (parentId: string, name: string) => client.call("createFolder", { body: { parentId, name } });
  const day = await folder((await folder(projectId, "外业")).id, "День 1");
  await folder(projectId, "Empty");

  await client.importFile(day.id, "points.csv", POINTS);
  const [layer] = await client.layers(projectId);
  const vertices = [{ north: 3362500.5, east: 541300.25, height: null, decimals: [1, 2, 0] as [1, 2, 0] }];
  const feature = { id: 9, shape: "point", name: "New", code: "", attributes: {}, vertices } as const;
  let { version } = layer;
  for (const change of [
    { id: 1, feature: null },
    { id: 9, feature },
  ]) {
    const body = { clientId: randomUUID(), baseVersionId: version.id, changes: [change] };
    ({ version } = await client.call("editLayer", { params: layer, body }));
  }
  await client.call("placeLayer", { params: layer, body: { system: await client.system(4548) } });
  await client.runImport((await client.importFile(day.id, "points.csv", RESURVEY)).id, {
    settings: {},
    replaceLayerId: layer.id,
  });
  const newest = (await client.call("restoreLayerVersion", { params: version })).version;
  await measureLayer(server.running.platform, layer.id);
  // No endpoint adds a step.
  const steps = JSON.stringify([{ kind: "shift", north: 0, east: 0, height: 1.5, featureIds: [2] }]);
  await sql`update "layerVersions" set steps = ${steps} where id = ${newest.id}`.execute(server.running.platform.db);
  await client.call("updateLayer", { params: layer, body: { name: "Topo 1/500", style: { colour: "#123456" } } });

  const { file } = await client.upload(projectId, "план: схема.pdf", "%PDF-1.4 plan");
  await client.call("updateFile", { params: file, body: { remark: "已签字" } });
  await client.upload(projectId, "blank.png", "");
  await client.importFile(projectId, "notes.csv", "nothing to read");

  const old = await folder(projectId, "Old");
  // Read twice, it gives two layers of one name.
  await client.runImport((await client.importFile(old.id, "spare.csv", RESURVEY)).id, { settings: {} });
  for (const spare of (await client.layers(projectId)).slice(1)) await client.call("deleteLayer", { params: spare });
  await client.call("deleteEntries", { body: { ids: [old.id] } });
  return projectId;
}

/** Every folder and file by its path, with each version's text. */
export async function treeOf(client: Client, folderId: string, path = "") {
  const tree = {};
  const { items } = await client.call("listEntries", { query: { folderId } });
  for (const { id, kind, name, remark, footprint } of items) {
    if (kind !== "file") {
      Object.assign(tree, { [`${path}${name}/`]: { remark } }, await treeOf(client, id, `${path}${name}/`));
      continue;
    }
    const listed = (await client.call("listFileVersions", { params: { id } })).items;
    const versions = listed.map(async ({ id, ...version }) => ({
      ...version,
      text: String(await client.download("file-version", id)),
    }));
    tree[path + name] = { remark, footprint, versions: await Promise.all(versions) };
  }
  return tree;
}

/** Every layer with each version's exported rows and the record of its import, the oldest first. */
export async function layersOf(client: Client, projectId: string) {
  async function versionOf({ id, importId, createdBy: _createdBy, baseId: _baseId, ...version }: LayerVersion) {
    const { settings, report, files } = await client.call("getImport", { params: { id: importId } });
    const source = String(await client.download("file-version", files[0].versionId));
    return { ...version, settings, report, source, rows: await exportedRows(client, projectId, { versionId: id }) };
  }
  const layers = (await client.layers(projectId)).map(async ({ id, name, kind, style, nextFeatureId }) => {
    const { items } = await client.call("listLayerVersions", { params: { id } });
    const versions = [];
    for (const version of items.toReversed()) versions.push(await versionOf(version));
    return { name, kind, style, nextFeatureId, versions };
  });
  return Promise.all(layers);
}

export async function activityOf(client: Client, id: string) {
  const { items } = await client.call("listActivity", { params: { id } });
  return items.map(({ id: _id, ...deed }) => deed);
}
