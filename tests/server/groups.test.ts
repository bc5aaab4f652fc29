import { sql } from "kysely";
import { afterAll, beforeAll, expect, it } from "vitest";
import { ERRORS } from "#core/contract/errors.ts";
import { memberList } from "#server/groups/member-list.ts";
import { until } from "./support/client.ts";
import { createOffice } from "./support/office.ts";
import { createSite, exportedRows, POINTS, ROWS } from "./support/site.ts";
import { TestServer } from "./support/test-server.ts";

let server: TestServer;
beforeAll(async () => void (server = await TestServer.start()));
afterAll(() => server.remove());

const failure = async (reply: Promise<{ code: string }>) => {
  const { code } = await reply;
  return Object.entries(ERRORS).find(([, error]) => error.code === code)?.[0];
};
const rolesIn = async (client, groupId) =>
  (await client.call("listMembers", { query: { groupId } })).items.map(({ role }) => role);
const daysAgo = (days: number) => new Date(Date.now() - days * 86_400_000).toISOString();

it("shows the group and the role before joining, and then shares its projects", async () => {
  const { groupId, owner, addUser, invite } = await createOffice(server);
  const { project, layer } = await createSite(owner);
  const [guest, { code, url }] = [await addUser(), await invite("viewer")];
  expect(code).toMatch(/^[2-9A-HJKMNP-TV-Z]{4}(-[2-9A-HJKMNP-TV-Z]{4}){2}$/);
  expect(url).toBe(`/join/${code}`);

  const offer = await guest.call("previewInvitation", { body: { code } });
  expect(offer).toMatchObject({ groupName: "Office", role: "viewer", joined: false });
  expect(await guest.call("listGroupIds")).toEqual([]);

  const typed = ` ${code.toLowerCase().replaceAll("-", " ")} `;
  expect(await guest.call("joinGroup", { body: { code: typed } })).toMatchObject({ role: "viewer", memberCount: 2 });
  expect(await guest.call("listGroupIds")).toEqual([groupId]);
  expect(await exportedRows(guest, project.id, { versionId: layer.version.id })).toEqual(ROWS);

  await owner.call("updateGroup", { params: { id: groupId }, body: { name: "测绘院" } });
  expect((await guest.call("listSpaces")).items[1]).toMatchObject({ kind: "group", name: "测绘院" });
});

it("leaves a member's role alone when they use an invitation again", async () => {
  const { groupId, owner, invite, add } = await createOffice(server);
  const viewer = await add("viewer");
  const { code } = await invite("admin");
  for (const member of [owner, viewer]) await member.call("joinGroup", { body: { code } });
  expect(await rolesIn(owner, groupId)).toEqual(["owner", "viewer"]);
  const { items } = await owner.call("listInvitations", { query: { groupId } });
  expect(items.map(({ uses }) => uses)).toEqual([0, 1]);
});

it("refuses an invitation that is revoked or has expired", async () => {
  const { owner, addUser, invite } = await createOffice(server);
  const [guest, revoked, weekly] = [await addUser(), await invite("editor"), await invite("editor", 7)];
  expect(Math.round((Date.parse(weekly.expiresAt) - Date.parse(weekly.createdAt)) / 3_600_000)).toBe(168);
  await owner.call("revokeInvitation", { params: { id: revoked.id } });
  await sql`update invitations set "expiresAt" = ${daysAgo(0)} where id = ${weekly.id}`.execute(
    server.running.platform.db,
  );
  expect(await failure(guest.attempt("joinGroup", { body: { code: revoked.code } }))).toBe("invitationUnknown");
  expect(await failure(guest.attempt("joinGroup", { body: { code: weekly.code } }))).toBe("invitationExpired");
});

it("stops a user after ten wrong codes, which right ones in between do not clear", async () => {
  const { addUser, invite } = await createOffice(server);
  const [guest, { code }] = [await addUser(), await invite("viewer")];
  for (let i = 0; i < 10; i++) {
    await guest.call("previewInvitation", { body: { code } });
    const wrong = guest.attempt(i % 2 ? "joinGroup" : "previewInvitation", { body: { code: "2222-2222-2222" } });
    expect(await failure(wrong)).toBe("invitationUnknown");
  }
  expect(await failure(guest.attempt("joinGroup", { body: { code } }))).toBe("tooManyAttempts");
  await (await addUser()).call("joinGroup", { body: { code } });
});

it("lets an admin manage only those below, and raise nobody above admin", async () => {
  const { groupId, owner, add, about } = await createOffice(server);
  const [admin, viewer] = [await add("admin"), await add("viewer")];
  expect(await failure(admin.attempt("updateMember", about(viewer, "owner")))).toBe("invalidRequest");
  expect(await failure(admin.attempt("createInvitation", { body: { groupId, role: "owner" } }))).toBe("invalidRequest");
  await admin.call("updateMember", about(viewer, "admin"));
  for (const peer of [owner, admin, viewer]) {
    expect(await failure(admin.attempt("updateMember", about(peer, "editor")))).toBe("memberNotBelow");
    expect(await failure(admin.attempt("removeMember", about(peer)))).toBe("memberNotBelow");
  }
  expect(await failure(owner.attempt("updateMember", about(server.admin, "editor")))).toBe("notAMember");
  expect(await rolesIn(owner, groupId)).toEqual(["owner", "admin", "admin"]);
});

it("keeps exactly one owner, who leaves only after handing over", async () => {
  const { groupId, owner, add, about } = await createOffice(server);
  const heirs = [await add("viewer"), await add("viewer")];
  expect(await failure(owner.attempt("leaveGroup", { body: { groupId } }))).toBe("ownerCannotLeave");
  const replies = await Promise.all(heirs.map((heir) => owner.attempt("handOverGroup", about(heir))));
  expect(replies.map(({ status }) => status).sort((a, b) => a - b)).toEqual([200, 403]);
  expect((await rolesIn(owner, groupId))[0]).toBe("admin");
  await owner.call("leaveGroup", { body: { groupId } });
  expect((await rolesIn(heirs[0], groupId)).sort()).toEqual(["owner", "viewer"]);
});

it("does not let an old invitation undo a removal or a lowered role", async () => {
  const { groupId, owner, addUser, invite, add, about } = await createOffice(server);
  const [removed, lowered] = [await add("editor"), await add("admin")];
  const old = { body: { code: (await invite("admin")).code } };
  const theirs = await lowered.call("createInvitation", { body: { groupId, role: "admin" } });
  await owner.call("removeMember", about(removed));
  await owner.call("updateMember", about(lowered, "viewer"));
  await lowered.call("leaveGroup", { body: { groupId } });

  for (const user of [removed, lowered]) expect(await failure(user.attempt("joinGroup", old))).toBe("invitationBarred");
  const guest = await addUser();
  expect(await failure(guest.attempt("joinGroup", { body: { code: theirs.code } }))).toBe("invitationUnknown");
  await guest.call("joinGroup", old);
  await removed.call("joinGroup", { body: { code: (await invite("viewer")).code } });
});

it("does not treat a personal space as a group", async () => {
  const { admin } = server;
  expect(await failure(admin.attempt("deleteGroup", { params: { id: admin.spaceId } }))).toBe("notFound");
  const body = { groupId: admin.spaceId, role: "viewer" };
  expect(await failure(admin.attempt("createInvitation", { body }))).toBe("notFound");
});

it("writes the member list for Excel, with names kept as text", () => {
  const joinedAt = "2026-03-01T08:30:00.000Z";
  const names = ["张伟", 'Иван "Ваня"; Петров', "=1+1", "@x\n=2"];
  const members = names.map((name) => ({
    userId: "",
    name,
    email: "a@example.test",
    role: "editor" as const,
    joinedAt,
  }));
  const rest = ';"a@example.test";"Редактор";"2026-03-01 08:30:00"\r\n';
  expect(memberList("ООО А/Б", members, "ru-RU")).toEqual({
    fileName: "ООО А_Б — участники.csv",
    text:
      '\ufeff"Имя";"Эл. почта";"Роль";"В группе с (UTC)"\r\n' +
      ['"张伟"', '"Иван ""Ваня""; Петров"', `"'=1+1"`, `"'@x\n=2"`].map((cell) => cell + rest).join(""),
  });
  expect(memberList("A", [], "zh-CN").text).toBe('\ufeff"姓名","邮箱","角色","加入时间（UTC）"\r\n');
});

it("closes a deleted group to everyone, and restores it whole", async () => {
  const { groupId, owner, addUser, invite, add } = await createOffice(server);
  const [editor, { code }, params] = [await add("editor"), await invite("viewer"), { id: groupId }];
  const { project, imported } = await createSite(editor);
  await owner.call("deleteGroup", { params });

  for (const user of [owner, editor]) {
    expect(await failure(user.attempt("getProject", { params: { id: project.id } }))).toBe("notFound");
    expect((await user.call("listSpaces")).total).toBe(1);
  }
  expect(await failure((await addUser()).attempt("joinGroup", { body: { code } }))).toBe("invitationUnknown");
  expect((await editor.call("listGroups")).items).toEqual([]);
  const [{ purgeAt }] = (await owner.call("listGroups")).items;
  expect(Math.round((Date.parse(purgeAt) - Date.now()) / 86_400_000)).toBe(30);

  await owner.call("restoreGroup", { params });
  expect(String(await editor.download("file-version", imported.files[0].versionId))).toBe(POINTS);
});

it("purges a deleted group after 30 days, and no sooner", async () => {
  const [young, old] = [await createOffice(server), await createOffice(server)];
  for (const [{ groupId, owner, add, about }, days] of [
    [young, 29],
    [old, 31],
  ] as const) {
    const { project, layer } = await createSite(owner);
    await exportedRows(owner, project.id, { versionId: layer.version.id });
    await owner.call("removeMember", about(await add("viewer")));
    await owner.call("deleteGroup", { params: { id: groupId } });
    await sql`update spaces set "deletedAt" = ${daysAgo(days)} where id = ${groupId}`.execute(
      server.running.platform.db,
    );
  }
  await server.restart();
  old.owner.url = young.owner.url = server.running.url;
  await until(async () => (await old.owner.call("listGroups")).total === 0);
  await young.owner.call("restoreGroup", { params: { id: young.groupId } });
  expect((await young.owner.call("listProjects", { query: { spaceId: young.groupId } })).total).toBe(1);
});
