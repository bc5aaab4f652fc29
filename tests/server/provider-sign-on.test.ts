import { rmSync } from "node:fs";
import { afterAll, afterEach, beforeAll, expect, it, vi } from "vitest";
import { ERRORS, type ErrorName } from "#core/contract/errors.ts";
import { brandsFile } from "./support/brands.ts";
import { ADMINISTRATOR, Client } from "./support/client.ts";
import { captureLog } from "./support/log.ts";
import { startProvider } from "./support/provider.ts";
import { temporaryFolder } from "./support/server-process.ts";
import { TestServer } from "./support/test-server.ts";

const PASSWORD = "another horse 2";
const folder = temporaryFolder();
const [provider, second] = [await startProvider(), await startProvider()];
let server: TestServer;

beforeAll(async () => {
  const policies = {
    open: { createAccounts: true },
    closed: {},
    linking: { linkByEmail: true },
    staff: { createAccounts: true, linkByEmail: true, emailDomains: ["Staff.test"], trustEmails: true },
    public: { createAccounts: true, clientId: "public", clientSecret: undefined },
    mistyped: { clientSecret: "wrong" },
    second: { ...second.settings, createAccounts: true },
  };
  const brands = Object.entries(policies).map(([code, policy]) => ({
    code,
    provider: { ...provider.settings, ...policy },
  }));
  server = await TestServer.start({ environment: brandsFile(folder, { brands }) });
  for (const each of [provider, second]) each.serve(server.running.url);
});
afterAll(async () => {
  for (const each of [provider, second]) each.close();
  await server.remove();
  rmSync(folder, { recursive: true });
});
afterEach(() => {
  provider.isDown = false;
  vi.useRealTimers();
  vi.restoreAllMocks();
});

const browser = () => new Client(server.running.url);
const codeOf = (name: ErrorName) => ERRORS[name].code;
const begin = async (client: Client, brand = "open", more = {}) =>
  (await client.call("beginProviderSignOn", { body: { brand, redirect: "/map?a=1", ...more } })).location;
const finish = (client: Client, back: URL) => client.attempt("finishProviderSignOn", { body: { query: back.search } });

function person(who: string, claims: object = {}) {
  provider.people[who] = { name: who, email: `${who}@example.test`, email_verified: true, ...claims };
  return who;
}

/** The whole way: a signed-in client, or the code of the refusal. */
async function signOn(who: string, brand = "open") {
  const client = browser();
  const back = await (brand === "second" ? second : provider).visit(await begin(client, brand), { who });
  const { status, code, data } = await finish(client, back);
  if (status !== 200) return code;
  const body = { code: new URL(data.location, client.url).searchParams.get("sso_code") };
  return Object.assign(client, await client.call("exchangeCode", { body }));
}

async function connecting(client: Client, who: string, currentPassword = PASSWORD) {
  const body = { brand: "closed", redirect: "/user-center", currentPassword };
  return provider.visit((await client.call("connectIdentity", { body })).location, { who });
}

it("leaves with PKCE, state and nonce, and ends in a one-time code for the browser that began", async () => {
  const client = browser();
  expect(await client.call("getSignOnProvider", { query: { brand: "open" } })).toEqual({
    name: "Field ID",
    automatic: false,
  });
  const departure = await begin(client);
  const random = expect.stringMatching(/^[\w-]{43}$/);
  expect(Object.fromEntries(new URL(departure).searchParams)).toEqual({
    client_id: "survey",
    response_type: "code",
    redirect_uri: `${client.url}/sign-in/callback`,
    scope: "openid email profile",
    state: random,
    nonce: random,
    code_challenge: random,
    code_challenge_method: "S256",
    ui_locales: "en-US",
  });
  expect(await begin(browser(), "open", { askAgain: true })).toContain("prompt=login");

  const back = await provider.visit(departure, { who: person("first", { name: "Анна", email: "First@Example.test" }) });
  expect((await finish(browser(), back)).code).toBe(codeOf("providerReturnInvalid"));
  const { cookie } = client;
  const { location } = (await finish(client, back)).data;
  expect(location).toMatch(/^\/map\?a=1&sso_code=[\w-]+$/);
  expect((await finish(Object.assign(browser(), { cookie }), back)).code).toBe(codeOf("providerReturnInvalid"));

  const body = { code: location.split("sso_code=")[1] };
  expect((await browser().attempt("exchangeCode", { body })).code).toBe(codeOf("signOnCodeInvalid"));
  Object.assign(client, await client.call("exchangeCode", { body }));
  expect(await client.call("getCustomer")).toMatchObject({
    name: "Анна",
    email: "first@example.test",
    administrator: false,
  });
  expect((await client.call("listSpaces")).items).toMatchObject([{ kind: "personal", role: "owner" }]);
  expect((await client.call("listSessions")).items).toMatchObject([{ current: true, ipAddress: "127.0.0.1" }]);
});

it("works for a client with no secret", async () => {
  expect(await signOn(person("public"), "public")).toBeInstanceOf(Client);
});

it("knows a person by issuer and subject, not by their address", async () => {
  const { userId } = await signOn(person("mover"));
  expect((await signOn(person("mover", { email: "moved@example.test" }), "closed")).userId).toBe(userId);
  expect(await signOn(person("heir", { email: "mover@example.test" }), "linking")).toBe(codeOf("providerNotConnected"));
  second.people.mover = { email: "namesake@example.test", email_verified: true };
  const namesake = await signOn("mover", "second");
  expect(await namesake.call("getCustomer")).toMatchObject({ name: "namesake", email: "namesake@example.test" });
});

it.each<[string, string, object, ErrorName]>([
  ["where the operator has not allowed it", "closed", {}, "providerNoAccount"],
  ["for an unverified address", "open", { email_verified: false }, "providerEmailUnverified"],
  ["with no word on the address", "open", { email_verified: undefined }, "providerEmailUnverified"],
  ["with no address", "open", { email: undefined }, "providerEmailUnverified"],
  ["outside the listed domains", "staff", { email: "x@not-staff.test" }, "providerNoAccount"],
  [
    "when a trusted provider says no",
    "staff",
    { email: "x@staff.test", email_verified: false },
    "providerEmailUnverified",
  ],
])("makes no account %s", async (_, brand, claims, error) => {
  const count = async () => (await server.admin.call("listAccounts")).total;
  const before = await count();
  expect([await signOn(person("newcomer", claims), brand), await count()]).toEqual([codeOf(error), before]);
});

it("takes a trusted provider's address without its word", async () => {
  const who = person("clerk", { email: "clerk@staff.test", email_verified: undefined });
  expect(await signOn(who, "staff")).toBeInstanceOf(Client);
});

it("links by a verified address only where allowed, and then shuts the account's other ways in", async () => {
  const holder = await server.addUser("linked");
  const script = Object.assign(browser(), await holder.call("createApiToken", { body: { name: "Script" } }));
  expect(await signOn(person("linked"))).toBe(codeOf("providerNotConnected"));
  expect(await signOn(person("linked"), "staff")).toBe(codeOf("providerNotConnected"));
  expect(await signOn(person("linked", { email_verified: false }), "linking")).toBe(codeOf("providerEmailUnverified"));
  expect((await holder.attempt("getCustomer")).status).toBe(200);

  expect((await signOn(person("linked"), "linking")).userId).toBe(holder.userId);
  for (const old of [holder, script]) expect((await old.attempt("getCustomer")).status).toBe(401);
  const account = { name: "", email: "linked@example.test", password: PASSWORD };
  await expect(browser().signIn(account)).rejects.toThrow(codeOf("wrongCredentials"));
});

it("opens an administrator's account only once they have connected it themselves", async () => {
  const who = person("chief", { email: ADMINISTRATOR.email });
  expect(await signOn(who, "linking")).toBe(codeOf("providerNotConnected"));
  await expect(connecting(server.admin, who, "a guess")).rejects.toThrow(codeOf("wrongPassword"));
  const back = await connecting(server.admin, who, ADMINISTRATOR.password);
  expect((await finish(server.admin, back)).data).toEqual({ location: "/user-center" });
  expect((await signOn(who, "closed")).userId).toBe(server.admin.userId);

  const other = await server.addUser("other");
  expect((await finish(other, await connecting(other, who))).code).toBe(codeOf("identityTaken"));
  const { hasPassword, identities } = await server.admin.call("getSignOnMethods");
  expect([hasPassword, identities]).toMatchObject([true, [{ providerName: "Field ID", email: ADMINISTRATOR.email }]]);
  const params = { id: identities[0].id };
  expect((await other.attempt("disconnectIdentity", { params })).status).toBe(404);
  await server.admin.call("disconnectIdentity", { params });
  expect(await signOn(who, "linking")).toBe(codeOf("providerNotConnected"));
});

it("connects nothing for a session that has ended meanwhile", async () => {
  const user = await server.addUser("leaver");
  const back = await connecting(user, person("next-at-the-desk"));
  await user.call("signOut");
  expect((await finish(user, back)).code).toBe(codeOf("providerReturnInvalid"));
});

it("keeps a disabled account out, known or not", async () => {
  const ids = [(await signOn(person("known"))).userId, (await server.addUser("unknown")).userId];
  for (const id of ids) await server.admin.call("updateAccount", { params: { id }, body: { disabled: true } });
  for (const who of ["known", "unknown"]) expect(await signOn(person(who), "linking")).toBe(codeOf("accountDisabled"));
});

it("leaves a user with no password their one way in, until an administrator's link gives them another", async () => {
  const user: Client = await signOn(person("bare"));
  const { hasPassword, identities } = await user.call("getSignOnMethods");
  const refusals = [
    await user.attempt("disconnectIdentity", { params: { id: identities[0].id } }),
    await user.attempt("changePassword", { body: { currentPassword: "", password: PASSWORD } }),
    await user.attempt("changeEmail", { body: { currentPassword: "", email: "new@example.test" } }),
  ];
  expect([hasPassword, ...refusals.map(({ code }) => code)]).toEqual([false, ...Array(3).fill(codeOf("noPassword"))]);
  const empty = { email: "bare@example.test", password: "", redirect: "/" };
  expect((await browser().attempt("signIn", { body: empty })).code).toBe(codeOf("wrongCredentials"));

  const { url } = await server.admin.call("createResetLink", { params: { id: user.userId } });
  await browser().call("resetPassword", {
    body: { resetToken: url.split("token=")[1], password: PASSWORD, redirect: "/" },
  });
  expect(await (await signOn("bare")).call("getSignOnMethods")).toEqual({ hasPassword: true, identities });
});

it("refuses a foreign redirect, and a foreign page", async () => {
  for (const redirect of ["https://other.test/", "//other.test", "/\\other.test"]) {
    await expect(begin(browser(), "open", { redirect })).rejects.toThrow(codeOf("foreignRedirect"));
  }
  const foreign = { method: "POST", headers: { Origin: "https://other.test" }, body: '{"redirect":"/"}' };
  const reply = await browser().fetch("/v1/user-management/sso/provider/actions/begin", foreign);
  expect((await reply.json()).code).toBe(codeOf("foreignRedirect"));
});

it.each([
  ["nonce", (departure: URL) => departure.searchParams.set("nonce", "another"), "OAUTH_JWT_CLAIM_COMPARISON_FAILED"],
  ["challenge", (departure: URL) => departure.searchParams.set("code_challenge", "a".repeat(43)), "invalid_grant"],
])("refuses an answer to another %s", async (_, change, reason) => {
  const client = browser();
  const departure = new URL(await begin(client));
  change(departure);
  const { code, data } = await finish(client, await provider.visit(departure.href, { who: person("first") }));
  expect([code, data.params.reason]).toEqual([codeOf("providerFailed"), reason]);
});

it("lets a visit expire", async () => {
  const client = browser();
  const back = await provider.visit(await begin(client), { who: person("slow") });
  vi.setSystemTime(Date.now() + 16 * 60_000);
  expect((await finish(client, back)).code).toBe(codeOf("providerReturnInvalid"));
});

it("names a denial in the user's language, and a wrong secret to the operator", async () => {
  const client = Object.assign(browser(), { language: "ru-RU" });
  const denied = await finish(client, await provider.visit(await begin(client), { deny: "yes" }));
  expect([denied.code, denied.msg]).toEqual([
    codeOf("providerDenied"),
    expect.stringContaining("через Field ID отменён"),
  ]);

  const log = captureLog("warn");
  expect(await signOn(person("first"), "mistyped")).toBe(codeOf("providerFailed"));
  expect(log.text()).toContain("Field ID failed (invalid_client)");
});

it("says so when the provider is down, on the way out or back, and passwords still work", async () => {
  const client = browser();
  const back = await provider.visit(await begin(client), { who: person("first") });
  provider.isDown = true;
  expect((await finish(client, back)).code).toBe(codeOf("providerUnreachable"));
  await expect(begin(client)).rejects.toThrow("Field ID does not answer");
  expect((await browser().signIn()).userId).toBe(server.admin.userId);
});
