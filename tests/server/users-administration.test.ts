import { afterAll, afterEach, beforeAll, expect, it, vi } from "vitest";
import { STREAM_PATHS } from "#core/contract/endpoint.ts";
import { ERRORS } from "#core/contract/errors.ts";
import { Client } from "./support/client.ts";
import { TestServer } from "./support/test-server.ts";

let server: TestServer;
beforeAll(async () => void (server = await TestServer.start()));
afterAll(() => server.remove());
afterEach(() => void vi.useRealTimers());

const password = "another horse 2";
const browser = () => new Client(server.running.url);
const update = (user: Client, body, by = server.admin) =>
  by.attempt("updateAccount", { params: { id: user.userId }, body });
const linkFor = (user: Client) => server.admin.call("createResetLink", { params: { id: user.userId } });
const reset = ({ url }, chosen = password) =>
  browser().attempt("resetPassword", { body: { resetToken: url.split("token=")[1], password: chosen, redirect: "/" } });
const signUp = (email, redirect = "/") =>
  browser().attempt("signUp", { body: { name: "New", email, password, redirect } });

it("creates an account whose user chooses the password, and finds it in any letter case", async () => {
  const body = { name: "Юлия Королёва", email: "Yulia@Example.test" };
  const { account, link } = await server.admin.call("createAccount", { body });
  expect((await server.admin.attempt("createAccount", { body })).code).toBe(ERRORS.emailTaken.code);
  await reset(link);
  expect((await browser().signIn({ ...body, password })).userId).toBe(account.id);

  const search = async (text) => (await server.admin.call("listAccounts", { query: { search: text } })).items;
  for (const text of ["королёва", "КОРОЛЕВА", "YULIA@"]) expect(await search(text)).toEqual([account]);
  expect(await search("%")).toEqual([]);
  expect(await server.admin.call("listAccounts", { query: { page: 2, pageSize: 1 } })).toEqual({
    items: [account],
    total: 2,
  });
});

it("shuts a disabled account out at once, and lets it back in with its files", async () => {
  const user = await server.addUser("anna");
  const script = Object.assign(browser(), await user.call("createApiToken", { body: { name: "Script" } }));
  const { file } = await user.upload((await user.createProject("Quay")).id, "plan.pdf", "plan");
  const { url } = await user.call("getDownloadUrl", { body: { kind: "file-version", id: file.versionId } });
  const link = await linkFor(user);
  const events = (await user.fetch(STREAM_PATHS.events)).body.pipeThrough(new TextDecoderStream());
  const signIn = () => browser().signIn({ name: "", email: "anna@example.test", password });
  const statuses = async () => [
    (await user.attempt("getCustomer")).status,
    (await script.attempt("getCustomer")).status,
    (await browser().fetch(url)).status,
  ];
  expect(await statuses()).toEqual([200, 200, 200]);

  await update(user, { disabled: true });
  expect(await statuses()).toEqual([401, 401, 404]);
  // An open page is told to refetch, and so meets its 401.
  let heard = "";
  for await (const text of events) if ((heard += text).includes("data:")) break;
  expect(heard).toContain(user.spaceId);
  await expect(signIn()).rejects.toThrow(ERRORS.accountDisabled.code);
  await expect(linkFor(user)).rejects.toThrow(ERRORS.accountDisabled.code);

  await update(user, { disabled: false });
  expect(await statuses()).toEqual([401, 200, 200]);
  expect((await reset(link)).code).toBe(ERRORS.resetLinkInvalid.code);
  expect(String(await (await signIn()).download("file-version", file.versionId))).toBe("plan");
});

it("always keeps one administrator who can sign in", async () => {
  const { admin } = server;
  const other = await server.addUser("boris");
  await update(other, { administrator: true, disabled: true });
  for (const body of [{ administrator: false }, { disabled: true }]) {
    expect((await update(admin, body)).code).toBe(ERRORS.lastAdministrator.code);
  }

  await update(other, { disabled: false });
  await other.signIn({ name: "", email: "boris@example.test", password });
  const race = await Promise.all([admin, other].map((each) => update(each, { administrator: false }, each)));
  expect(race.map(({ status }) => status).sort((a, b) => a - b)).toEqual([200, 409]);
  if (race[0].status === 200) await update(admin, { administrator: true }, other);
});

it("holds a user to a personal quota", async () => {
  const user = await server.addUser("chen");
  const project = await user.createProject("Quay");
  await update(user, { quotaBytes: 5 });
  await user.upload(project.id, "a.pdf", "1234");
  await expect(user.upload(project.id, "b.pdf", "56")).rejects.toThrow(ERRORS.quotaExceeded.code);
  expect((await update(user, { quotaBytes: null })).data).toMatchObject({ usedBytes: 4, quotaBytes: null });
  await user.upload(project.id, "b.pdf", "56");
});

it("takes a reset link once, and only the newest, for three days", async () => {
  const user = await server.addUser("dina");
  const [earlier, link] = [await linkFor(user), await linkFor(user)];
  expect((await reset(earlier)).code).toBe(ERRORS.resetLinkInvalid.code);
  expect((await reset(link, "short")).code).toBe(ERRORS.invalidRequest.code);
  const race = await Promise.all([reset(link), reset(link)]);
  expect(race.map(({ status }) => status).sort((a, b) => a - b)).toEqual([200, 400]);
  expect((await user.attempt("getCustomer")).status).toBe(401);

  const late = await linkFor(user);
  vi.setSystemTime(Date.now() + 73 * 3_600_000);
  expect((await reset(late)).code).toBe(ERRORS.resetLinkInvalid.code);
});

it("opens sign-up only when told to, and returns to the invitation", async () => {
  expect(await browser().call("getSignInOptions")).toEqual({ signUp: false, resetByMail: false });
  expect((await signUp("new@example.test")).code).toBe(ERRORS.signUpClosed.code);
  await server.admin.call("setSignInOptions", { body: { signUp: true } });
  await server.restart();

  expect((await signUp("new@example.test", "//other.test")).code).toBe(ERRORS.foreignRedirect.code);
  expect((await signUp("new@example.test", "/join/ABC")).data.location).toMatch(/^\/join\/ABC\?sso_code=/);
  const user = await browser().signIn({ name: "", email: "new@example.test", password });
  expect((await user.call("getCustomer")).administrator).toBe(false);
  for (let i = 1; i < 10; i++) expect((await signUp("NEW@example.test")).code).toBe(ERRORS.emailTaken.code);
  expect((await signUp("next@example.test")).code).toBe(ERRORS.tooManyAttempts.code);

  await server.admin.call("setSignInOptions", { body: { signUp: false } });
  expect((await signUp("next@example.test")).code).toBe(ERRORS.signUpClosed.code);
});
