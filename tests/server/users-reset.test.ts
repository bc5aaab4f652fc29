import { once } from "node:events";
import { existsSync } from "node:fs";
import type { AddressInfo } from "node:net";
import { buffer } from "node:stream/consumers";
import PostalMime from "postal-mime";
import { SMTPServer } from "smtp-server";
import { afterAll, afterEach, beforeAll, expect, it, vi } from "vitest";
import { ERRORS } from "#core/contract/errors.ts";
import { readConfig } from "#server/platform/config.ts";
import { run } from "#tests/cli/support.ts";
import { ADMINISTRATOR, Client, until } from "./support/client.ts";
import { captureLog } from "./support/log.ts";
import { TestServer } from "./support/test-server.ts";
import { pointCommandsAt } from "./support/stored.ts";

const inbox: Promise<Buffer>[] = [];
const smtp = new SMTPServer({
  disabledCommands: ["STARTTLS"],
  disableReverseLookup: true,
  allowInsecureAuth: true,
  closeTimeout: 100,
  onAuth: ({ username, password }, _, done) =>
    done(password === "p@ss" ? null : new Error("Wrong password"), { user: username }),
  onRcptTo: ({ address }, _, done) => done(address.startsWith("full") ? new Error("Mailbox full") : null),
  onData(stream, _, done) {
    inbox.push(buffer(stream));
    stream.once("end", done);
  },
});

let server: TestServer;
let environment;
beforeAll(async () => {
  await once(smtp.listen(0, "127.0.0.1"), "listening");
  environment = {
    SMTP_URL: `smtp://office:p%40ss@127.0.0.1:${(smtp.server.address() as AddressInfo).port}`,
    SMTP_FROM: "survey@example.test",
    PUBLIC_URL: "https://survey.example.test",
  };
  server = await TestServer.start({ environment });
});
afterAll(() => Promise.all([server.remove(), new Promise<void>((done) => smtp.close(done))]));
afterEach(() => void vi.useRealTimers().unstubAllEnvs().restoreAllMocks());

const browser = () => new Client(server.running.url);
const nextMail = async () => PostalMime.parse(await until(() => inbox.shift()));
const reset = (text: string, password = "a new horse 3") =>
  browser().attempt("resetPassword", { body: { resetToken: /token=(\S+)/.exec(text)[1], password, redirect: "/" } });
async function ask(email: string, headers = {}) {
  const request = { method: "POST", headers, body: JSON.stringify({ email }) };
  return (await browser().fetch("/v1/user-management/sso/actions/request-reset", request)).json();
}

it("mails a link to PUBLIC_URL in the user's language, and answers alike for anyone", async () => {
  const [anna, gone] = [await server.addUser("anna"), await server.addUser("gone")];
  await anna.call("updateCustomer", { body: { language: "ru-RU" } });
  await server.admin.call("updateAccount", { params: { id: gone.userId }, body: { disabled: true } });
  const replies = [await ask("nobody@example.test"), await ask("gone@example.test")];
  const reply = await ask("Anna@example.test");
  expect(replies).toEqual([reply, reply]);

  const mail = await nextMail();
  expect(mail).toMatchObject({
    from: { address: "survey@example.test" },
    to: [{ address: "anna@example.test" }],
    subject: "Сброс пароля в Cloud Survey",
    text: expect.stringMatching(/^https:\/\/survey\.example\.test\/reset-password\?token=[\w-]{32}$/m),
  });
  expect((await anna.attempt("getCustomer")).status).toBe(200);
  expect((await reset(mail.text)).status).toBe(200);
  await browser().signIn({ name: "", email: "anna@example.test", password: "a new horse 3" });
  expect(inbox).toEqual([]);
});

it("lets a mailed link expire after an hour", async () => {
  await server.addUser("chen");
  await ask("chen@example.test", { "Content-Language": "zh-CN" });
  const { subject, text } = await nextMail();
  expect(subject).toBe("重置您的 Cloud Survey 密码");
  vi.setSystemTime(Date.now() + 61 * 60_000);
  expect((await reset(text)).code).toBe(ERRORS.resetLinkInvalid.code);
});

it("tells only the operator when the mail is refused", async () => {
  const { text } = captureLog("error");
  await server.addUser("full");
  expect(await ask("full@example.test")).toEqual(await ask("nobody@example.test"));
  expect(await until(text)).toMatch(/"requestId".*Mailbox full.*could not be sent/);
});

it("limits requests for one address, and from one caller whatever X-Forwarded-For says", async () => {
  await server.restart({ environment });
  const codes = [];
  for (const [i, name] of Array.from("aaaabcdefgh").entries()) {
    codes.push((await ask(`${name}@example.test`, { "X-Forwarded-For": `192.0.2.${i}` })).code);
  }
  expect(codes.flatMap((code, i) => (code === ERRORS.tooManyAttempts.code ? i : []))).toEqual([3, 10]);
});

it("tells callers apart behind a trusted proxy, by the address that the proxy added", async () => {
  await server.restart({ environment: { ...environment, TRUSTED_PROXIES: "1" } });
  const from = async (addresses, i) => (await ask(`n${i}@example.test`, { "X-Forwarded-For": addresses })).code;
  for (let i = 0; i < 10; i++) await from(`192.0.2.${i}, 198.51.100.1`, i);
  expect(await from("192.0.2.99, 198.51.100.1", 10)).toBe(ERRORS.tooManyAttempts.code);
  expect(await from("198.51.100.2", 11)).not.toBe(ERRORS.tooManyAttempts.code);
});

it("refuses SMTP settings that are not whole", () => {
  expect(() => readConfig({ SMTP_URL: "smtp://127.0.0.1" })).toThrow(/SMTP_FROM[^]*PUBLIC_URL/);
  expect(() => readConfig({ ...environment, SMTP_URL: "mail.example.test:587" })).toThrow("SMTP_URL: expected");
});

it("prints a link for a locked-out administrator while the server runs", async () => {
  const signIn = (password) =>
    browser().attempt("signIn", { body: { email: ADMINISTRATOR.email, password, redirect: "/" } });
  for (let i = 0; i < 10; i++) await signIn("forgotten");
  expect((await signIn("forgotten")).code).toBe(ERRORS.tooManyAttempts.code);

  vi.stubEnv("PUBLIC_URL", "https://survey.example.test");
  pointCommandsAt(server);
  const { status, out } = await run(["reset-password", "ADMIN@example.test", "--data", server.data]);
  expect([status, out]).toEqual([0, expect.stringMatching(/^https:\/\/survey\.example\.test\/reset-password\S+\n$/)]);
  expect((await reset(out)).status).toBe(200);
  expect((await signIn("a new horse 3")).status).toBe(200);
});

it("names the cause when it can print no link", async () => {
  const missing = `${server.data}/missing`;
  for (const [email, data, cause] of [
    ["nobody@example.test", server.data, "no account"],
    [ADMINISTRATOR.email, missing, "holds no data"],
  ]) {
    vi.unstubAllEnvs();
    if (data === server.data) pointCommandsAt(server);
    expect(await run(["reset-password", email, "--data", data])).toEqual({
      status: 1,
      out: "",
      err: expect.stringContaining(cause),
    });
  }
  expect(existsSync(missing)).toBe(false);
});
