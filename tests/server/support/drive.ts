import { sql } from "kysely";
import { expect } from "vitest";
import { type ErrorName, ERRORS } from "#core/contract/errors.ts";
import type { Client } from "./client.ts";
import type { TestServer } from "./test-server.ts";

/** A client's short ways with the folders of its space. */
export async function driveOf(client: Client) {
  const { spaceId } = client;
  const { items } = await client.call("listFolderTypes", { query: { spaceId } });
  const list = async (folderId: string, more = {}) =>
    (await client.call("listEntries", { query: { folderId, ...more } })).items;
  return {
    client,
    spaceId,
    roots: Object.fromEntries(items.map(({ type, id }) => [type, id])),
    list,
    names: async (folderId: string, more = {}) => (await list(folderId, more)).map(({ name }) => name),
    folder: async (parentId: string, name: string) =>
      (await client.call("createFolder", { body: { parentId, name } })).id,
    file: async (folderId: string, name: string, content: string | Uint8Array = name) =>
      (await client.upload(folderId, name, content)).file,
    discard: (...ids: string[]) => client.call("deleteEntries", { body: { ids } }),
    restore: (...ids: string[]) => client.call("restoreEntries", { body: { ids } }),
    purge: (...ids: string[]) => client.call("purgeEntries", { body: { ids } }),
    trash: async () => (await client.call("listTrash", { query: { spaceId } })).items,
    usedBytes: async () => (await client.call("listSpaces")).items[0].usedBytes,
    /** The name of the error that a call ends in. */
    refusal: async (...call: Parameters<Client["attempt"]>) => {
      const { code } = await client.attempt(...call);
      return Object.keys(ERRORS).find((name: ErrorName) => ERRORS[name].code === code) ?? "none";
    },
  };
}

export type Drive = Awaited<ReturnType<typeof driveOf>>;

export function setQuota(server: TestServer, spaceId: string, bytes: number) {
  return sql`update spaces set "quotaBytes" = ${bytes} where id = ${spaceId}`.execute(server.running.platform.db);
}

/** The ledger, the space's total and the parts that the user is shown all equal the sum of the file versions. */
export async function expectBooksToBalance(server: TestServer, { client, spaceId, usedBytes }: Drive) {
  const { rows } = await sql<{ versions: number; ledger: number }>`select
    (select coalesce(sum(size), 0) from "fileVersions" join files on files.id = "fileId" where "spaceId" = ${spaceId}) as versions,
    (select coalesce(sum(bytes), 0) from "usageEntries" where "spaceId" = ${spaceId} and state = 'used') as ledger`.execute(
    server.running.platform.db,
  );
  const [{ versions, ledger }] = rows;
  const { projects, ...rest } = await client.call("getSpaceUsage", { params: { id: spaceId } });
  const shown = [...projects.map(({ bytes }) => bytes), ...Object.values(rest)].reduce((a, b) => a + b);
  expect([ledger, await usedBytes(), shown]).toEqual([versions, versions, versions]);
}
