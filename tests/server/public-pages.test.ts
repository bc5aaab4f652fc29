import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { afterAll, beforeAll, beforeEach, expect, it } from "vitest";
import { PUBLIC_PAGES } from "#core/contract/public-pages.ts";
import { startServer } from "#server/main.ts";
import { Client } from "./support/client.ts";
import { temporaryFolder } from "./support/server-process.ts";
import { TestServer } from "./support/test-server.ts";

const folder = temporaryFolder();
let server: TestServer;
let visitor: Client;
beforeAll(async () => {
  server = await TestServer.start({ environment: { PAGES_DIR: folder } });
  visitor = new Client(server.running.url);
});
beforeEach(() => rmSync(folder, { recursive: true, force: true }));
afterAll(() => server.remove().finally(() => rmSync(folder, { recursive: true, force: true })));

function write(path: string, content: string | Uint8Array = path) {
  mkdirSync(dirname(join(folder, path)), { recursive: true });
  writeFileSync(join(folder, path), content);
}
const read = (name, language, brand = "mate") =>
  visitor.call("getPublicPage", { params: { name }, query: { language, brand } });

it.each([
  ["en-US", /^# [A-Z]/],
  ["zh-CN", /^# .*\p{Script=Han}/u],
  ["ru-RU", /^# \p{Script=Cyrillic}/u],
])("has a template of every page in %s", async (language, heading) => {
  for (const name of PUBLIC_PAGES) {
    expect(await read(name, language)).toEqual({ markdown: expect.stringMatching(heading), language, template: true });
  }
});

it("takes the most particular of the operator's texts, in the nearest language, with no restart", async () => {
  for (const [file, language] of [
    ["privacy.ru.md", "ru-RU"],
    ["ship-privacy.zh_cn.md", "zh-CN"],
    ["mate/privacy.zh-CN.md", "zh-CN"],
    ["mate/privacy.en-US.md", "en-US"],
    ["mate/privacy.ru-RU.md", "ru-RU"],
    ["mate/Ship-Privacy.EN.md", "en-US"],
  ]) {
    write(file);
    expect(await read("ship-privacy", "ru-RU")).toEqual({ markdown: file, language, template: false });
  }
  expect((await read("uav-privacy", "ru-RU")).markdown).toBe("mate/privacy.ru-RU.md");
  expect((await read("uav-privacy", "ru-RU", "farnav")).markdown).toBe("privacy.ru.md");
  expect((await read("uav-service", "ru-RU")).template).toBe(true);
});

it("passes over an empty file and an editor's backup, and answers in the request's language", async () => {
  write("liftban.en.md", " \n");
  write("liftban.en.md~");
  const page = await visitor.call("getPublicPage", { params: { name: "uav-liftban" }, query: {} });
  expect(page).toMatchObject({ language: "en-US", template: true });
});

it.each([
  ["UTF-8 with its mark", "ru-RU", "efbbbfd094d0b0", "Да"],
  ["UTF-16", "ru-RU", "fffe14043004", "Да"],
  ["Windows-1251", "ru-RU", "c4e0", "Да"],
  ["GBK", "zh-CN", "d6d0cec4", "中文"],
])("reads a file in %s", async (_, language, bytes, text) => {
  write(`updatesim.${language}.md`, Buffer.from(bytes, "hex"));
  expect((await read("notice-updatesim", language)).markdown).toBe(text);
});

it.each([
  ["brand", "uav-privacy", { brand: "../mate" }],
  ["name", "notes", {}],
])("refuses a %s that could name another file", async (field, name, query) => {
  const reply = await visitor.attempt("getPublicPage", { params: { name }, query });
  expect(reply).toMatchObject({ status: 400, data: { params: { field } } });
});

it("does not start with a PAGES_DIR that is not there", async () => {
  const start = startServer({ port: 0, data: join(folder, "data"), environment: { PAGES_DIR: join(folder, "pages") } });
  await expect(start).rejects.toThrow(/PAGES_DIR: .*pages is not a folder/);
});
