import { expect, it } from "vitest";
import { openFakeBrowser, reply, success } from "#tests/src/fake-browser.ts";

async function open(path = "/folder", stored: Record<string, string> = {}) {
  const browser = await openFakeBrowser((_, response) => reply(response, 200, success(null)), path);
  const items = { token: "main-token", "token/cn": "cn-token", ...stored };
  for (const [key, value] of Object.entries(items)) browser.localStorage.setItem(key, value);
  const sent = () => browser.requests.map(({ url, headers }) => [url.split("v1/")[0], headers.authorization]);
  return { ...browser, sent, ...(await import("#src/api/client.ts")) };
}

it("shows a region its own token and no other", async () => {
  const { call, callUnreported, changeRegion, document, sent } = await open();
  document.cookie = "token=main-cookie";
  await call("getCustomer");
  await callUnreported("changeCurrentRegion", { body: { prefix: "/cn" } }, { region: "/cn" });
  for (const prefix of ["/cn", "/us"]) {
    changeRegion(prefix);
    await call("getCustomer");
  }
  expect(sent()).toEqual([
    ["/", "main-cookie"],
    ["/cn/", undefined],
    ["/cn/", "cn-token"],
    ["/us/", undefined],
  ]);
});

it("keeps a tab in its region when another tab changes", async () => {
  const { call, localStorage, sessionStorage, sent } = await open("/folder", { regionPrefix: "/cn" });
  await call("getCustomer");
  localStorage.removeItem("regionPrefix");
  await call("getCustomer");
  expect([sent().at(-1), sessionStorage.getItem("regionPrefix")]).toEqual([["/cn/", "cn-token"], "/cn"]);
});

it.each([
  ["main", "/"],
  ["us", "/us/"],
  ["//other.test/..", "/othertest/"],
])("opens a link to the region %s in this tab alone", async (key, prefix) => {
  const { call, localStorage, sent } = await open(`/join/code?region=${key}`, { regionPrefix: "/cn" });
  await call("getCustomer");
  expect([sent()[0][0], localStorage.getItem("regionPrefix")]).toEqual([prefix, "/cn"]);
});
