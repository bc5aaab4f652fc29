import { afterAll, afterEach, beforeAll, expect, it, vi } from "vitest";
import { ERRORS } from "#core/contract/errors.ts";
import { Client } from "./support/client.ts";
import { TestServer } from "./support/test-server.ts";
import { sql } from "kysely";

let server: TestServer;
beforeAll(async () => void (server = await TestServer.start()));
afterAll(() => server.remove());
afterEach(() => void vi.useRealTimers());

const PASSWORD = "another horse 2";
const signIn = (name, password = PASSWORD) =>
  new Client(server.running.url).signIn({ name, email: `${name}@example.test`, password });
const statusOf = async (client) => (await client.attempt("getCustomer")).status;
async function scriptOf(user: Client, expiresInDays = null) {
  const { id, token } = await user.call("createApiToken", { body: { name: "Script", expiresInDays } });
  return Object.assign(new Client(user.url), { token, id });
}

it("changes the name, and the e-mail address only with the password", async () => {
  const anna = await server.addUser("anna");
  await anna.call("updateCustomer", { body: { name: " Анна " } });
  const change = (email, currentPassword) => anna.attempt("changeEmail", { body: { email, currentPassword } });
  expect((await change("orlova@example.test", "wrong")).code).toBe(ERRORS.wrongPassword.code);
  expect((await change("Admin@example.test", PASSWORD)).code).toBe(ERRORS.emailTaken.code);
  await change("Orlova@Example.test", PASSWORD);

  expect(await (await signIn("orlova")).call("getCustomer")).toEqual({
    id: anna.userId,
    name: "Анна",
    email: "orlova@example.test",
    administrator: false,
  });
  expect((await anna.call("listSpaces")).items[0].name).toBe("Анна");
  await expect(signIn("anna")).rejects.toThrow(ERRORS.wrongCredentials.code);
});

it("ends the other sessions when the password changes", async () => {
  const here = await server.addUser("boris");
  const [there, script] = [await signIn("boris"), await scriptOf(here)];
  await here.call("changePassword", { body: { currentPassword: PASSWORD, password: "новый пароль 3" } });
  expect(await Promise.all([here, there, script, server.admin].map(statusOf))).toEqual([200, 401, 200, 200]);
  await expect(signIn("boris")).rejects.toThrow(ERRORS.wrongCredentials.code);
  expect((await signIn("boris", "новый пароль 3")).userId).toBe(here.userId);
});

it("pauses after ten wrong current passwords", async () => {
  const user = await server.addUser("chen");
  const change = (currentPassword) =>
    user.attempt("changePassword", { body: { currentPassword, password: "12345678" } });
  for (let i = 0; i < 10; i++) expect((await change("wrong")).code).toBe(ERRORS.wrongPassword.code);
  expect((await change(PASSWORD)).code).toBe(ERRORS.tooManyAttempts.code);
});

it("lists sessions, and ends one or all others", async () => {
  const first = await server.addUser("dina");
  const [second, third] = [await signIn("dina"), await signIn("dina")];
  vi.setSystemTime(Date.now() + 3_600_000);
  const { items } = await first.call("listSessions");
  expect(items.map(({ current }) => current)).toEqual([false, false, true]);
  expect(items[2]).toMatchObject({ ipAddress: "127.0.0.1", userAgent: "node", lastUsedAt: new Date().toISOString() });

  await first.call("endSession", { params: items[0] });
  expect(await Promise.all([first, second, third].map(statusOf))).toEqual([200, 200, 401]);
  await first.call("endOtherSessions");
  expect(await Promise.all([first, second, server.admin].map(statusOf))).toEqual([200, 401, 200]);
});

it("lets an API token work as its user until it is revoked, and stores only its hash", async () => {
  const user = await server.addUser("egor");
  const script = await scriptOf(user);
  const listed = async () => (await user.call("listApiTokens")).items;
  expect(await listed()).toEqual([
    { id: script.id, name: "Script", createdAt: expect.any(String), expiresAt: null, lastUsedAt: null },
  ]);

  const project = await script.call("createProject", { body: { spaceId: user.spaceId, name: "Quay", system: null } });
  const { file } = await script.upload(project.id, "plan.pdf", "plan");
  expect(String(await script.download("file-version", file.versionId))).toBe("plan");
  const headers = { Authorization: `Bearer ${script.token}` };
  expect((await script.fetch("/v1/user-management/customers-infos", { headers })).status).toBe(200);
  expect((await listed())[0].lastUsedAt).not.toBeNull();

  const stored = JSON.stringify(await sql`select * from "apiTokens"`.execute(server.running.platform.db));
  expect([stored.includes(script.id), stored.includes(script.token.slice(3))]).toEqual([true, false]);

  await user.call("revokeApiToken", { params: { id: script.id } });
  expect(await statusOf(script)).toBe(401);
  expect(await listed()).toEqual([]);
});

it("lets an API token expire", async () => {
  const script = await scriptOf(await server.addUser("fang"), 1);
  vi.setSystemTime(Date.now() + 23 * 3_600_000);
  expect(await statusOf(script)).toBe(200);
  vi.setSystemTime(Date.now() + 2 * 3_600_000);
  expect(await statusOf(script)).toBe(401);
});

it("keeps even an administrator's API token away from credentials", async () => {
  const script = await scriptOf(server.admin);
  const params = { id: server.admin.userId };
  const [email, currentPassword] = ["other@example.test", "correct horse 1"];
  for (const [key, input] of [
    ["signOut"],
    ["listSessions"],
    ["endSession", { params }],
    ["endOtherSessions"],
    ["listApiTokens"],
    ["createApiToken", { body: { name: "More" } }],
    ["revokeApiToken", { params: { id: script.id } }],
    ["changeEmail", { body: { email, currentPassword } }],
    ["changePassword", { body: { password: "12345678", currentPassword } }],
    ["setSignInOptions", { body: { signUp: true } }],
    ["createAccount", { body: { name: "Other", email } }],
    ["updateAccount", { params, body: {} }],
    ["createResetLink", { params }],
  ] as const) {
    expect.soft((await script.attempt(key, input)).code, key).toBe(ERRORS.sessionNeeded.code);
  }
});
