import { once } from "node:events";
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { get } from "node:http";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { afterAll, beforeAll, expect, it } from "vitest";
import { ERRORS } from "#core/contract/errors.ts";
import { readConfig } from "#server/platform/config.ts";
import { brandsFile, LOGO } from "./support/brands.ts";
import { temporaryFolder } from "./support/server-process.ts";
import { TestServer } from "./support/test-server.ts";

const folder = temporaryFolder();
const CHINA = { "zh-CN": "中国", "en-US": "China", "ru-RU": "Китай" };
const CONTENT = {
  brands: [
    {
      code: "north",
      hosts: ["North.example.test"],
      name: "North & <Sons> $&",
      logo: "logo.svg",
      colour: "#f5c400",
      clientId: "north-web",
      locationCenterCode: "ZH",
      supportPhone: "+86 400 000 0000",
      texts: { "en-US": { "account.tagline": "Due north." } },
    },
    { code: "south", ids: [3], name: "South", ssoUrl: "/sign-in?password" },
  ],
  regions: [{ name: "Europe" }, { prefix: "/cn", name: CHINA }],
};
let server: TestServer;

beforeAll(async () => {
  const client = join(folder, "client");
  mkdirSync(client);
  writeFileSync(join(client, "index.html"), readFileSync("index.html"));
  writeFileSync(join(folder, "texts.json"), '{"en-US":{"account.tagline":"For all.","account.signIn":"Enter"}}');
  const settings = {
    CLIENT_ID: "usual",
    SUPPORT_PHONE: "112",
    REGION_PREFIX: "/cn",
    LANGUAGE_TEXTS_FILE: join(folder, "texts.json"),
  };
  server = await TestServer.start({ client, environment: { ...settings, ...brandsFile(folder, CONTENT) } });
});
afterAll(async () => {
  await server.remove();
  rmSync(folder, { recursive: true });
});

/** `fetch` does not let a caller name the host. */
async function atNorth(path: string) {
  const [response] = await once(
    get(server.running.url + path, { headers: { Host: "north.example.test:8443" } }),
    "response",
  );
  return text(response);
}
const environmentOf = (query: object) => server.admin.call("getClientEnvironment", { query });

it("gives each code its environment, with the settings where the brand is silent", async () => {
  expect(await environmentOf({ code: "north" })).toMatchObject({
    brand: { code: "north", name: "North & <Sons> $&", colour: "#f5c400", supportPhone: "+86 400 000 0000" },
    clientId: "north-web",
    ssoUrl: "/sign-in",
    locationCenterCode: "ZH",
  });
  expect(await environmentOf({ code: "south" })).toMatchObject({
    brand: { code: "south", name: "South", logo: "/logo.svg", colour: null, supportPhone: "112" },
    clientId: "usual",
    ssoUrl: "/sign-in?password",
    locationCenterCode: "GLOBAL",
  });
});

it("chooses by host, then by the build's id, then by its code", async () => {
  const { data } = JSON.parse(await atNorth("/v1/config/client-envs/actions/code?code=south&id=3"));
  const others = [{ code: "mate", id: "3" }, { code: "mate", id: "2" }, { code: "../x" }, {}].map(environmentOf);
  expect([data, ...(await Promise.all(others))].map(({ brand }) => [brand.code, brand.name.slice(0, 5)])).toEqual([
    ["north", "North"],
    ["south", "South"],
    ["mate", "Cloud"],
    ["cloud-survey", "Cloud"],
    ["cloud-survey", "Cloud"],
  ]);
});

it("names the page and its icon before any script runs, and serves a logo that can run none", async () => {
  const { logo } = (await environmentOf({ code: "north" })).brand;
  for (const path of ["/", "/s/token"]) {
    const page = await atNorth(path);
    expect(page).toContain("<title>North &amp; &lt;Sons&gt; $&amp;</title>");
    expect(page).toContain(`<link rel="icon" href="${logo}"`);
  }
  const reply = await server.admin.fetch(logo);
  expect([await reply.text(), reply.headers.get("Content-Type")]).toEqual([LOGO, "image/svg+xml"]);
  expect(reply.headers.get("Content-Security-Policy")).toMatch(/^default-src 'none';.* sandbox$/);
  expect((await server.admin.fetch("/brand-logos/south")).status).toBe(404);
});

it.each(["", "/cn"])("lays a brand's texts over the operator's, behind the prefix '%s'", async (prefix) => {
  const taglines = [JSON.parse(await atNorth(`${prefix}/language-cdn/`))];
  for (const query of ["?code=north", ""])
    taglines.push(await (await server.admin.fetch(`${prefix}/language-cdn/${query}`)).json());
  expect(taglines).toEqual(
    ["Due north.", "Due north.", "For all."].map((tagline) => ({
      "en-US": { "account.tagline": tagline, "account.signIn": "Enter" },
    })),
  );
});

it("lists the regions, confirms only its own prefix, and names its region in its links", async () => {
  const { admin } = server;
  expect((await admin.call("selectDictionary", { query: { type: "region" } })).items).toEqual([
    { prefix: "", names: { "zh-CN": "Europe", "en-US": "Europe", "ru-RU": "Europe" } },
    { prefix: "/cn", names: CHINA },
  ]);
  expect(await admin.call("changeCurrentRegion", { body: { prefix: "/cn" } })).toEqual({ prefix: "/cn" });
  expect((await admin.attempt("changeCurrentRegion", { body: { prefix: "/us" } })).code).toBe(
    ERRORS.regionNotServed.code,
  );
  expect(server.running.setupUrl).toMatch(/\/setup\?token=[\w-]+&region=cn$/);
});

const provider = { name: "ID", clientId: "c" };
it.each([
  [{ brands: [{ code: "a", color: "#ffffff" }] }, 'BRANDS_FILE.brands.0: Unrecognized key: "color"'],
  [{ brands: [{ code: "a", colour: "red" }] }, "BRANDS_FILE.brands.0.colour: expected a colour"],
  [{ brands: [{ code: "a", logo: "gone.png" }] }, /brands\.0\.logo: .*gone\.png/],
  [{ brands: [{ code: "a", logo: "brands.json" }] }, /brands\.0\.logo: .*another type/],
  [{ brands: [{ code: "a", hosts: ["https://a.test"] }] }, "hosts.0: expected a host name alone"],
  [{ brands: [{ code: "a" }, { code: "a" }] }, 'the code "a" is given twice'],
  [{ brands: ["a", "b"].map((code) => ({ code, hosts: ["x.test"] })) }, 'the host "x.test" is given twice'],
  [
    { brands: [{ code: "a", provider: { ...provider, issuer: "http://localhost.other.test" } }] },
    "issuer: expected an https",
  ],
  [{ regions: [{ prefix: "/cn", name: "China" }] }, "regions: expected one with no prefix"],
  [{ regions: [{ name: "A" }, { prefix: "//other.test", name: "B" }] }, "regions.1.prefix: expected one path segment"],
  [{ regions: [{ name: { "en-US": "A" } }] }, "regions.0.name"],
])("does not start with %j", (content, fault) => {
  expect(() => readConfig(brandsFile(folder, content))).toThrow(fault);
});

it("does not start without the file", () => {
  expect(() => readConfig({ BRANDS_FILE: join(folder, "gone.json") })).toThrow(
    /valid:\n {2}BRANDS_FILE: expected a JSON file.*$/,
  );
});
