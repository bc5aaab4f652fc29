import { type Area, of, RULES } from "./rules.ts";

export const groups: Area = async ({ owner, enrol, addUser, administrator }) => {
  const body = { name: "Office" };
  async function newGroup(): Promise<string> {
    const { id } = await owner.call("createGroup", { body });
    await enrol(id);
    return id;
  }
  const invite = (groupId: string) => owner.call("createInvitation", { body: { groupId, role: "viewer" } });

  const groupId = await newGroup();
  const group = { id: groupId };
  const other = await addUser();
  /** Someone for the call to act on, in a group of its own. */
  async function target() {
    const id = await newGroup();
    await other.call("joinGroup", { body: { code: (await invite(id)).code } });
    return { groupId: id, userId: other.userId };
  }
  const open = await owner.call("createGroup", { body });
  const byCode = { body: { code: (await invite(open.id)).code } };
  const deleted = { id: await newGroup() };
  async function stranded() {
    const gone = await addUser();
    const { id } = await gone.call("createGroup", { body });
    const { code } = await gone.call("createInvitation", { body: { groupId: id, role: "viewer" } });
    await other.call("joinGroup", { body: { code } });
    await enrol(id);
    await administrator.call("updateAccount", of({ id: gone.userId }, { disabled: true }));
    return { id };
  }

  return {
    listManagedGroups: ["administrator"],
    updateManagedGroup: ["administrator", of(group, { quotaBytes: 1 })],
    handOverManagedGroup: ["administrator", of(await stranded(), { userId: other.userId })],
    listGroups: ["signedIn"],
    listGroupIds: ["signedIn"],
    createGroup: ["signedIn", { body }],
    previewInvitation: ["signedIn", byCode],
    joinGroup: ["signedIn", byCode],
    getGroup: ["viewer", of(group)],
    updateGroup: ["admin", of(group, body)],
    listMembers: ["viewer", { query: { groupId } }],
    exportMembers: ["admin", { query: { groupId } }],
    listInvitations: ["admin", { query: { groupId } }],
    createInvitation: ["admin", { body: { groupId, role: "admin" } }],
    revokeInvitation: ["admin", async () => of(await invite(groupId))],
    updateMember: ["admin", async () => ({ body: { ...(await target()), role: "editor" } })],
    removeMember: ["admin", async () => ({ body: await target() })],
    handOverGroup: ["owner", async () => ({ body: await target() })],
    deleteGroup: ["owner", of(deleted)],
    restoreGroup: ["owner", of(deleted)],
    leaveGroup: [{ ...RULES.viewer, owner: "ownerCannotLeave" }, { body: { groupId } }],
  };
};
