import { afterAll, afterEach, beforeAll, expect, it, vi } from "vitest";
import { ERRORS } from "#core/contract/errors.ts";
import { createAuth } from "#server/accounts/auth.ts";
import { ADMINISTRATOR, Client } from "./support/client.ts";
import { IS_SHARED } from "./support/shared-place.ts";
import { TestServer } from "./support/test-server.ts";

const server = new TestServer();
beforeAll(() => server.restart());
afterAll(() => server.remove());
afterEach(() => void vi.useRealTimers());

const browser = () => new Client(server.running.url);
const signIn = (client: Client, more = {}) =>
  client.attempt("signIn", {
    body: { email: ADMINISTRATOR.email, password: ADMINISTRATOR.password, redirect: "/", ...more },
  });
const codeOf = ({ data }) => new URL(data.location, "http://localhost").searchParams.get("sso_code");
const exchange = (client: Client, code: string) => client.attempt("exchangeCode", { body: { code } });
const minutesLater = (minutes: number) => vi.setSystemTime(Date.now() + minutes * 60_000);

it("creates one administrator, by the link of the last start, even after an interrupted setup", async () => {
  const earlierLink = server.running.setupUrl;
  await createAuth(server.running.platform).api.signUpEmail({ body: { ...ADMINISTRATOR, password: "left behind" } });
  await server.restart({ environment: { PUBLIC_URL: "https://survey.example.test" } });
  const { setupUrl } = server.running;
  expect(setupUrl).toMatch(/^https:\/\/survey\.example\.test\/setup\?token=/);
  expect(await browser().call("getSetupState")).toEqual({ pending: true });
  // Servers that share a database share their link too.
  await expect(browser().createAdministrator(IS_SHARED ? `${earlierLink}x` : earlierLink)).rejects.toThrow(
    ERRORS.setupLinkInvalid.code,
  );

  const race = await Promise.allSettled([1, 2].map(() => browser().createAdministrator(setupUrl)));
  expect(race.map(({ status }) => status).sort()).toEqual(["fulfilled", "rejected"]);
  const admin = await server.admin.signIn();
  expect(await admin.call("getCustomer")).toMatchObject({ email: ADMINISTRATOR.email, administrator: true });
  expect(await admin.call("getSetupState")).toEqual({ pending: false });
});

it("exchanges a code once, and only in the browser that began", async () => {
  const [mine, other] = [browser(), browser()];
  const code = codeOf(await signIn(mine, { email: "Admin@Example.test" }));
  expect((await exchange(other, code)).code).toBe(ERRORS.signOnCodeInvalid.code);
  expect((await exchange(mine, code)).data.userId).toBe(server.admin.userId);
  expect((await exchange(mine, code)).code).toBe(ERRORS.signOnCodeInvalid.code);
});

it("lets a code expire", async () => {
  const client = browser();
  const code = codeOf(await signIn(client));
  minutesLater(3);
  expect((await exchange(client, code)).code).toBe(ERRORS.signOnCodeInvalid.code);
});

it("returns to our own addresses, with their query", async () => {
  for (const redirect of ["/map?a=1", `${server.running.url}/map?a=1`, "https://survey.example.test/map?a=1"]) {
    const reply = await signIn(browser(), { redirect });
    expect(reply.data.location).toBe(`${redirect}&sso_code=${codeOf(reply)}`);
  }
});

it.each(["https://other.test/", "//other.test", "/\\other.test", "/.//other.test", "javascript:void(0)", "http://"])(
  "refuses to return to %s",
  async (redirect) => expect((await signIn(browser(), { redirect })).code).toBe(ERRORS.foreignRedirect.code),
);

it("knows a user by the token alone, with or without a scheme, until sign-out", async () => {
  const client = await browser().signIn();
  const statusWith = async (headers) => (await client.fetch("/v1/user-management/customers-infos", { headers })).status;
  expect(await statusWith({ Authorization: `Bearer ${client.token}` })).toBe(200);
  const Cookie = `token=${client.token}; better-auth.session_token=${client.token}`;
  for (const Authorization of ["", "nonsense", "a.b", "%"]) {
    expect(await statusWith({ Authorization, UserId: client.userId, Cookie })).toBe(401);
  }
  await client.call("signOut");
  expect(await statusWith({})).toBe(401);
  expect((await server.admin.attempt("getCustomer")).status).toBe(200);
});

it("answers a wrong password and an unknown user alike, and pauses after ten", async () => {
  expect((await signIn(browser(), { email: "nobody@example.test" })).code).toBe(ERRORS.wrongCredentials.code);
  for (let i = 0; i < 10; i++) {
    expect((await signIn(browser(), { password: "x".repeat(i) })).code).toBe(ERRORS.wrongCredentials.code);
  }
  expect((await signIn(browser())).code).toBe(ERRORS.tooManyAttempts.code);
  minutesLater(11);
  expect((await signIn(browser())).status).toBe(200);
});
