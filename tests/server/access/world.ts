import { randomUUID } from "node:crypto";
import { sql } from "kysely";
import { Client } from "#tests/server/support/client.ts";
import { tokenOf } from "#tests/server/support/shares.ts";
import { createSite } from "#tests/server/support/site.ts";
import type { TestServer } from "#tests/server/support/test-server.ts";

export const CALLERS = [
  "anonymous",
  "visitor",
  "stranger",
  "administrator",
  "viewer",
  "editor",
  "admin",
  "owner",
] as const;
export type Caller = (typeof CALLERS)[number];

/** The owner's space with a member in each role and one project, and those who stand outside it. */
export async function createWorld(server: TestServer) {
  const addUser = (name = "user") => server.addUser(`${name}-${randomUUID()}`);
  const [stranger, viewer, editor, admin, owner] = await Promise.all(
    ["stranger", "viewer", "editor", "admin", "owner"].map(addUser),
  );

  /** Gives the viewer, the editor and the admin their roles in a space. */
  async function enrol(spaceId: string): Promise<void> {
    for (const [role, { userId }] of Object.entries({ viewer, editor, admin })) {
      await sql`insert into members ("spaceId", "userId", role, "createdAt")
        values (${spaceId}, ${userId}, ${role}, ${new Date().toISOString()})`.execute(server.running.platform.db);
    }
  }
  await enrol(owner.spaceId);
  const site = await createSite(owner);

  const [anonymous, visitor] = [new Client(owner.url), new Client(owner.url)];
  const layers = { ids: [site.layer.id], frozen: false };
  const body = { kind: "project", subjectId: site.project.id, rights: "download", layers } as const;
  visitor.shareKey = tokenOf(await owner.call("createShare", { body }));
  const clients = { anonymous, visitor, stranger, administrator: server.admin, viewer, editor, admin, owner };
  return { server, ...clients, spaceId: owner.spaceId, ...site, enrol, addUser };
}

export type World = Awaited<ReturnType<typeof createWorld>>;
