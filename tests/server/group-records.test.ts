import { afterAll, beforeAll, expect, it } from "vitest";
import { createOffice } from "./support/office.ts";
import { TestServer } from "./support/test-server.ts";

let server: TestServer;
beforeAll(async () => void (server = await TestServer.start()));
afterAll(() => server.remove());

it("gives each member the group with their own role, under its new name", async () => {
  const { groupId, owner, add } = await createOffice(server);
  const [viewer, params] = [await add("viewer"), { id: groupId }];
  await owner.call("updateGroup", { params, body: { name: "测量一队" } });
  expect(await Promise.all([owner, viewer].map((member) => member.call("getGroup", { params })))).toMatchObject([
    { name: "测量一队", role: "owner", memberCount: 2 },
    { name: "测量一队", role: "viewer", memberCount: 2 },
  ]);
});

it("exports the members of one group, in the request's language", async () => {
  const { groupId, owner, add } = await createOffice(server);
  const editor = await add("editor");
  await createOffice(server);
  const emails = await Promise.all([owner, editor].map(async (member) => (await member.call("getCustomer")).email));
  owner.language = "ru-RU";
  const { fileName, text } = await owner.call("exportMembers", { query: { groupId } });
  expect(fileName).toBe("Office — участники.csv");
  expect(text.trim().split("\r\n").slice(1)).toEqual([
    expect.stringContaining(`"${emails[0]}";"Владелец"`),
    expect.stringContaining(`"${emails[1]}";"Редактор"`),
  ]);
});
