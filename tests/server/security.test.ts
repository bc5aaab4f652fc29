import { afterAll, beforeAll, expect, it, onTestFinished } from "vitest";
import { pathOf } from "#core/contract/endpoint.ts";
import { ENDPOINTS } from "#core/contract/endpoints.ts";
import { ERRORS } from "#core/contract/errors.ts";
import { RATE_LIMITS } from "#core/contract/limits.ts";
import { createAuth } from "#server/accounts/auth.ts";
import { storePassword } from "#server/accounts/passwords.ts";
import { ADMINISTRATOR, Client } from "./support/client.ts";
import { addDevice } from "./support/crews.ts";
import { TestServer } from "./support/test-server.ts";

let server: TestServer;
beforeAll(async () => void (server = await TestServer.start()));
afterAll(() => server.remove());

const SIGN_IN = { email: ADMINISTRATOR.email, password: ADMINISTRATOR.password, redirect: "/" };
const browser = () => new Client(server.running.url);
const codeIn = ({ location }) => location.split("sso_code=")[1];
const post = (key: "signIn" | "exchangeCode", body: object, headers: Record<string, string>) =>
  browser().fetch(pathOf(ENDPOINTS[key]), { method: "POST", body: JSON.stringify(body), headers });

it("refuses a common password as a new one, and still signs in with one that was set before", async () => {
  const user = await server.addUser("common");
  for (const password of ["12345678", "Password1", "ｑｗｅｒｔｙｕｉｏｐ"]) {
    const { code } = await user.attempt("changePassword", { body: { currentPassword: "another horse 2", password } });
    expect(code).toBe(ERRORS.passwordCommon.code);
  }
  const { platform } = server.running;
  const hash = await (await createAuth(platform).$context).password.hash("12345678");
  await platform.transact((tx) => storePassword(tx, user.userId, hash));
  expect((await browser().signIn({ name: "", email: "common@example.test", password: "12345678" })).userId).toBe(
    user.userId,
  );
});

it("ends the session of a code that is used twice", async () => {
  const client = browser();
  const body = { code: codeIn(await client.call("signIn", { body: SIGN_IN })) };
  const holder = Object.assign(browser(), await client.call("exchangeCode", { body }));
  expect((await holder.attempt("getCustomer")).status).toBe(200);
  expect((await client.attempt("exchangeCode", { body })).code).toBe(ERRORS.signOnCodeInvalid.code);
  expect((await holder.attempt("getCustomer")).status).toBe(401);
});

it("ends a browser's session when it signs in again", async () => {
  const client = await browser().signIn();
  const earlier = Object.assign(browser(), { token: client.token });
  await client.signIn();
  const replies = await Promise.all([earlier, client, server.admin].map((each) => each.attempt("getCustomer")));
  expect(replies.map(({ status }) => status)).toEqual([401, 200, 200]);
});

it("binds the cookie to the host under HTTPS", async () => {
  const Origin = "https://survey.example.test";
  const response = await post("signIn", SIGN_IN, { Origin });
  const [Cookie, ...attributes] = response.headers.get("Set-Cookie").split("; ");
  expect(Cookie).toMatch(/^__Host-sso_browser=/);
  expect(attributes).toEqual(expect.arrayContaining(["Secure", "HttpOnly", "Path=/"]));
  const body = { code: codeIn((await response.json()).data) };
  expect((await post("exchangeCode", body, { Origin, Cookie: Cookie.replace("__Host-", "") })).status).toBe(400);
  expect((await post("exchangeCode", body, { Origin, Cookie })).status).toBe(200);
});

it("refuses a form that another site posts, and lets its links through", async () => {
  const from = (site: string) => ({ "Sec-Fetch-Site": site });
  for (const site of ["cross-site", "same-site"])
    expect((await (await post("signIn", SIGN_IN, from(site))).json()).code).toBe(ERRORS.fromAnotherSite.code);
  expect((await post("signIn", SIGN_IN, from("same-origin"))).status).toBe(200);
  expect((await server.admin.fetch("/v1/file/space-infos", { headers: from("cross-site") })).status).toBe(200);
});

it("refuses a body that is nested too deep, and does not count brackets in a text", async () => {
  const response = await server.admin.fetch("/v1/file/projects", { method: "POST", body: "[".repeat(101) });
  expect((await response.json()).msg).toMatch(/nested more than 100 levels/);
  expect((await server.admin.createProject("[".repeat(101))).name).toHaveLength(101);
});

it("insists on HTTPS only where that is its address", async () => {
  const policy = async () => (await server.admin.fetch("/healthz")).headers.get("Strict-Transport-Security");
  expect(await policy()).toBeNull();
  await server.restart({ environment: { PUBLIC_URL: "https://survey.example.test" } });
  expect(await policy()).toBe("max-age=31536000");
});

it("counts calls for each account and each stranger's address, and positions for neither", async () => {
  const [other, device] = [await server.addUser("other"), await addDevice(server.admin)];
  const { calls } = RATE_LIMITS;
  onTestFinished(() => void Object.assign(RATE_LIMITS, { calls }));
  Object.assign(RATE_LIMITS, { calls: 2 });
  await server.restart();
  other.url = device.client.url = server.running.url;
  async function thrice(client: Client, key: "getCustomer" | "getSetupState") {
    const statuses = [];
    for (let nth = 0; nth < 3; nth++) statuses.push((await client.attempt(key)).status);
    return statuses;
  }
  expect(await thrice(server.admin, "getCustomer")).toEqual([200, 200, 429]);
  expect(await thrice(other, "getCustomer")).toEqual([200, 200, 429]);
  expect(await thrice(browser(), "getSetupState")).toEqual([200, 200, 429]);
  await device.report([{ latitude: 30.5, longitude: 114.3 }]);
  expect((await device.client.attempt("savePositions", { body: { latitude: 30, longitude: 114 } })).status).toBe(200);
});
