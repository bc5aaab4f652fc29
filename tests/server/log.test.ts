import { afterAll, beforeAll, expect, it, vi } from "vitest";
import { ERRORS } from "#core/contract/errors.ts";
import { log } from "#server/platform/log.ts";
import { ADMINISTRATOR, Client, until } from "./support/client.ts";
import { addDevice } from "./support/crews.ts";
import { captureLog } from "./support/log.ts";
import { tokenOf, visitorOf } from "./support/shares.ts";
import { TestServer } from "./support/test-server.ts";

const server = new TestServer();
const { admin } = server;
const OSMAND = "/v1/sim/position/osmand";
beforeAll(() => server.restart());
afterAll(() => server.remove());

const parameterOf = (address: string, name: string) => new URL(address, admin.url).searchParams.get(name);

it("writes no secret, at its fullest", async () => {
  const { text, lines } = captureLog();
  const { setupUrl } = server.running;
  await fetch(setupUrl);
  await admin.createAdministrator(setupUrl);
  const browser = new Client(admin.url);
  await browser.attempt("signIn", { body: { email: ADMINISTRATOR.email, password: "mistyped horse", redirect: "/" } });
  const { location } = await browser.call("signIn", {
    body: { email: ADMINISTRATOR.email, password: ADMINISTRATOR.password, redirect: "/" },
  });
  await browser.fetch(location);
  const code = parameterOf(location, "sso_code");
  const session = await browser.call("exchangeCode", { body: { code } });
  const apiToken = await admin.call("createApiToken", { body: { name: "Script", expiresInDays: null } });
  await browser.fetch("/v1/file/space-infos", { headers: { Authorization: apiToken.token, "X-Request-Id": code } });

  const { link } = await admin.call("createAccount", { body: { name: "New", email: "new@example.test" } });
  const resetToken = parameterOf(link.url, "token");
  await browser.fetch(link.url);
  await browser.call("resetPassword", { body: { resetToken, password: "a new horse 3", redirect: "/" } });

  const project = await admin.createProject("Logged");
  const { file } = await admin.upload(project.id, "a.txt", "text");
  const signed = await admin.call("getDownloadUrl", { body: { kind: "file-version", id: file.versionId } });
  await admin.bytesAt(signed.url);
  for (const damaged of [`${signed.url}x`, `${signed.url}/more`]) await browser.fetch(damaged);
  const share = await admin.call("createShare", {
    body: { kind: "file", subjectId: file.id, rights: "download", password: "link horse 4" },
  });
  const visitor = visitorOf(share, admin);
  await visitor.fetch(new URL(share.url, admin.url).pathname);
  const { key } = await visitor.call("unlockShare", { body: { token: tokenOf(share), password: "link horse 4" } });
  await Object.assign(visitor, { shareKey: key }).call("getVisit");

  const device = await addDevice(admin);
  await device.report([{ latitude: 30.5, longitude: 114.3 }]);
  await browser.fetch(`${OSMAND}?id=${device.token}&lat=30.5&lon=114.3`);
  await until(() => lines().some(({ route }) => route === OSMAND));

  const secrets = [
    [parameterOf(setupUrl, "token"), code, resetToken, browser.cookie.split("=")[1]],
    [ADMINISTRATOR.password, "mistyped horse", "a new horse 3", "link horse 4", ADMINISTRATOR.email],
    [admin.token, session.token, apiToken.token, tokenOf(signed), tokenOf(share), key, device.token],
  ].flat();
  for (const secret of secrets) {
    expect(secret.length).toBeGreaterThan(10);
    expect(text()).not.toContain(secret);
  }
  expect(lines()).toContainEqual(expect.objectContaining({ route: "/v1/file/content/:token", status: 200 }));
  expect(lines().filter(({ requestId }) => !requestId)).toEqual([]);
});

it("tells of changes and refusals, and keeps reads and positions for debug", async () => {
  const device = await addDevice(admin);
  const { lines } = captureLog("info");
  await admin.call("listSpaces");
  await device.report([{ latitude: 30.5, longitude: 114.3 }]);
  await admin.fetch(`${OSMAND}?id=unknown&lat=30.5&lon=114.3`);
  await admin.createProject("Told");
  const refused = await new Client(admin.url).fetch("/v1/file/space-infos?page=1");
  await until(() => lines().some(({ status, method }) => status === 401 && method === "GET"));
  expect(lines()).toMatchObject([
    { level: "info", method: "POST", route: "/v1/file/projects", status: 200, userId: admin.userId },
    {
      requestId: refused.headers.get("X-Request-Id"),
      route: "/v1/file/space-infos",
      code: ERRORS.notSignedIn.code,
      caller: "127.0.0.1",
    },
  ]);
});

it("gives a fault the id of its request, and the caller nothing else", async () => {
  const { lines } = captureLog("error");
  vi.spyOn(server.running.platform.addresses, "verify").mockImplementationOnce(() => {
    throw new Error("The cipher broke");
  });
  const response = await admin.fetch("/v1/file/content/anything");
  expect([response.status, (await response.text()).includes("cipher")]).toEqual([500, false]);
  expect(lines()).toMatchObject([
    { level: "error", requestId: response.headers.get("X-Request-Id"), err: { message: "The cipher broke" } },
  ]);
});

it("leaves out what an error carries besides its message, and the credentials in that", () => {
  const { text, lines } = captureLog();
  const cause = new Error(
    "No answer from smtps://survey:hunter22@mail.example.test/a?key=hunter22 to sk_test_hunter22",
  );
  log.error({ err: Object.assign(new Error("Failed", { cause }), { parameters: ["hunter22"] }) }, "Chore");
  expect(text()).not.toContain("hunter22");
  expect(lines()[0].err.cause.message).toBe("No answer from smtps://…@mail.example.test/a?… to sk_test_…");
});
