import { Client } from "./client.ts";

export const tokenOf = ({ url }: { url: string }) => url.split("/").at(-1);

/** With no account. */
export const visitorOf = (share: { url: string }, { url }: Client) =>
  Object.assign(new Client(url), { shareKey: tokenOf(share) });

export async function createFolder(client: Client, name: string, parentId?: string) {
  const roots = await client.call("listFolderTypes", { query: { spaceId: client.spaceId } });
  const body = { parentId: parentId ?? roots.items.find(({ type }) => type === "03").id, name };
  return client.call("createFolder", { body });
}
