import { afterAll, beforeAll, expect, it } from "vitest";
import { ERRORS } from "#core/contract/errors.ts";
import type { Client } from "./support/client.ts";
import { driveOf } from "./support/drive.ts";
import { createOffice } from "./support/office.ts";
import { TestServer } from "./support/test-server.ts";

let server: TestServer;
beforeAll(async () => void (server = await TestServer.start()));
afterAll(() => server.remove());

const update = ({ userId }: Client, body) => server.admin.call("updateAccount", { params: { id: userId }, body });
const handOver = (id: string, { userId }: Client) =>
  server.admin.attempt("handOverManagedGroup", { params: { id }, body: { userId } });
const membersOf = async (client: Client, groupId: string) =>
  (await client.call("listMembers", { query: { groupId } })).items.map(({ role, disabled }) => [role, disabled]);

it("refuses an invitation for as long as its maker is disabled", async () => {
  const { groupId, owner, addUser, add } = await createOffice(server);
  const [maker, guest] = [await add("admin"), await addUser()];
  const { code } = await maker.call("createInvitation", { body: { groupId, role: "admin" } });
  await update(maker, { disabled: true });
  for (const key of ["previewInvitation", "joinGroup"] as const) {
    expect((await guest.attempt(key, { body: { code } })).code).toBe(ERRORS.invitationSuspended.code);
  }
  expect(await guest.call("listGroupIds")).toEqual([]);
  const { items } = await owner.call("listInvitations", { query: { groupId } });
  expect(items.filter(({ suspended }) => suspended)).toMatchObject([{ code }]);

  await update(maker, { disabled: false });
  expect(await guest.call("joinGroup", { body: { code } })).toMatchObject({ role: "admin" });
});

it("hands a group over only from a disabled owner, and only to a member who can sign in", async () => {
  const { groupId, owner, add, about } = await createOffice(server);
  const [heir, gone] = [await add("viewer"), await add("editor")];
  await update(gone, { disabled: true });
  expect((await owner.attempt("handOverGroup", about(gone))).code).toBe(ERRORS.memberDisabled.code);
  expect((await handOver(groupId, heir)).code).toBe(ERRORS.ownerNotDisabled.code);

  await update(owner, { disabled: true });
  expect((await handOver(groupId, server.admin)).code).toBe(ERRORS.notAMember.code);
  for (const user of [gone, owner]) expect((await handOver(groupId, user)).code).toBe(ERRORS.memberDisabled.code);
  expect(await membersOf(heir, groupId)).toEqual([
    ["owner", true],
    ["viewer", false],
    ["editor", true],
  ]);
  await handOver(groupId, heir);
  expect(await membersOf(heir, groupId)).toEqual([
    ["admin", true],
    ["owner", false],
    ["editor", true],
  ]);
});

it("hands over a deleted group, which its new owner can restore", async () => {
  const { groupId, owner, add } = await createOffice(server);
  const [heir, params] = [await add("viewer"), { id: groupId }];
  await owner.call("deleteGroup", { params });
  await update(owner, { disabled: true });
  await handOver(groupId, heir);
  expect(await heir.call("restoreGroup", { params })).toMatchObject({ role: "owner", purgeAt: null });
});

it("starts a group with its maker's quota, which the administrator sees and changes", async () => {
  const user = await server.addUser("anna");
  await update(user, { quotaBytes: 10 });
  const personal = { id: user.spaceId };
  const { id } = await user.call("createGroup", { body: { name: "Съёмка" } });
  const { roots, file, refusal } = await driveOf(Object.assign(user, { spaceId: id }));
  const upload = (size: number) => refusal("initUpload", { body: { folderId: roots["03"], name: "b.bin", size } });
  await file(roots["03"], "a.bin", "1234");
  expect(await upload(7)).toBe("quotaExceeded");
  expect(await server.admin.call("listManagedGroups", { query: { search: "СЪЕМ" } })).toMatchObject({
    items: [{ id, name: "Съёмка", usedBytes: 4, quotaBytes: 10, members: [{ name: "anna", role: "owner" }] }],
    total: 1,
  });

  await server.admin.call("updateManagedGroup", { params: { id }, body: { quotaBytes: 11 } });
  expect([await upload(8), await upload(7)]).toEqual(["quotaExceeded", "none"]);
  await server.admin.call("updateManagedGroup", { params: { id }, body: { quotaBytes: null } });
  expect(await upload(1000)).toBe("none");
  const reply = await server.admin.attempt("updateManagedGroup", { params: personal, body: { quotaBytes: null } });
  expect(reply.status).toBe(404);
});
