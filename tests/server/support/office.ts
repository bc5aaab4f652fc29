import { randomUUID } from "node:crypto";
import type { GrantedRole } from "#core/contract/schemas/groups.ts";
import type { TestServer } from "./test-server.ts";

/** A new group. Its owner and those who `add` brings in have it as their `spaceId`. */
export async function createOffice(server: TestServer) {
  const addUser = () => server.addUser(randomUUID());
  const owner = await addUser();
  const { id: groupId } = await owner.call("createGroup", { body: { name: "Office" } });
  owner.spaceId = groupId;

  const invite = (role: GrantedRole, days?: number) =>
    owner.call("createInvitation", { body: { groupId, role, days } });
  async function add(role: GrantedRole) {
    const [member, { code }] = [await addUser(), await invite(role)];
    member.spaceId = (await member.call("joinGroup", { body: { code } })).id;
    return member;
  }
  const about = ({ userId }: { userId: string }, role?: string) => ({ body: { groupId, userId, role } as never });
  return { groupId, owner, addUser, invite, add, about };
}
