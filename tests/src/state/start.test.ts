import { expect, it, vi } from "vitest";
import { waitFor } from "xstate";
import { openFakeBrowser, reply, success, until } from "#tests/src/fake-browser.ts";

vi.mock("idb-keyval", () => ({ createStore: () => {}, keys: async () => [] }));

const DATA = {
  "/v1/config/client-envs/actions/code": { clientId: "c1", ssoUrl: "/sign-in", locationCenterCode: "ZH" },
  "/v1/user-management/sso/actions/exchange": { token: "new-token", userId: "u1" },
  "/v1/user-management/sso/actions/sign-out": null,
  "/v1/user-management/customers-infos": { id: "u1" },
  "/v1/file/space-infos": { items: [{ id: "s1" }] },
};

async function load(path: string, language = "en-GB") {
  const browser = await openFakeBrowser(({ url }, response) => {
    const { pathname } = new URL(url, location.origin);
    if (pathname === "/language-cdn/") reply(response, 200, { ru: { "request.notFound": "Пусто" } });
    else reply(response, pathname in DATA ? 200 : 401, success(DATA[pathname]));
  }, path);
  browser.navigator.language = language;
  (await import("#src/state/start.ts")).startClient();
  const { authActor } = await import("#src/state/auth-actor.ts");
  return {
    ...browser,
    ...(await import("#src/state/auth.ts")),
    ...(await import("#src/state/language.ts")),
    ...(await import("#src/api/client.ts")),
    ...(await import("#src/i18n/i18n.ts")),
    reach: (state: string) => waitFor(authActor, ({ value }) => value === state),
  };
}

it("sends a stranger to sign-on in the language of the region", async () => {
  const { requireSignIn, reach, location, origin, sessionStorage, document } = await load("/map?q=%E6%A1%A5", "de");
  requireSignIn();
  await reach("redirected");
  expect(Object.fromEntries(new URL(location.replace.mock.lastCall[0]).searchParams)).toEqual({
    client_id: "c1",
    client_code: "cloud-survey",
    redirect: `${origin}/map?q=%E6%A1%A5`,
    chc_token: "",
    language: "zh-CN",
  });
  expect(sessionStorage.getItem("redirect")).toBe(`${origin}/map?q=桥`);
  expect(document.documentElement).toEqual({ lang: "zh-CN", dir: "ltr" });
});

it("signs in by the code in the address, and signing out empties the cache", async () => {
  const { reach, location, localStorage, requests, call, signOut } = await load("/map?sso_code=once&project=p1");
  const { context } = await reach("signedIn");
  expect([location.search, context.account]).toEqual(["?project=p1", { user: { id: "u1" }, spaces: [{ id: "s1" }] }]);
  expect(requests.at(-1).headers).toMatchObject({ authorization: "new-token", userid: "u1", appkey: "c1" });

  await call("getCustomer", {}, { cache: true });
  signOut();
  await reach("signedOut");
  await call("getCustomer", {}, { cache: true });
  expect(requests.slice(-2).map(({ url, headers }) => [url, headers.authorization])).toEqual([
    ["/v1/user-management/sso/actions/sign-out", "new-token"],
    ["/v1/user-management/customers-infos", undefined],
  ]);
  expect(localStorage.getItem("userId")).toBeNull();
});

it("drops the credential on a 401 from any call", async () => {
  const { reach, call, localStorage } = await load("/map?sso_code=once");
  await reach("signedIn");
  await call("getSetupState").catch(() => {});
  await reach("expired");
  expect(localStorage.getItem("token")).toBeNull();
});

it("reloads when another tab signs out, but not when it renews the same user's sign-in", async () => {
  const { reach, window, location } = await load("/map?sso_code=once");
  await reach("signedIn");
  const reloadsAfter = (newValue: string | null) => {
    window.dispatchEvent(Object.assign(new Event("storage"), { key: "userId", newValue }));
    return location.reload.mock.calls.length;
  };
  expect([reloadsAfter("u1"), reloadsAfter(null)]).toEqual([0, 1]);
});

it("changes language without a reload, for good, with the operator's texts on top", async () => {
  const { reach, changeLanguage, i18n, location, document, call, requests } = await load("/folder?lang=zh&a=1");
  await reach("signedOut");
  expect(i18n.language).toBe("zh-CN");
  changeLanguage("ru-RU");
  await call("getCustomer");
  expect([location.search, document.cookie]).toEqual(["?a=1", "language=ru-RU"]);
  expect([requests.at(-1).headers["content-language"], location.reload.mock.calls]).toEqual(["ru-RU", []]);
  await until(() => expect(i18n.t("request.notFound")).toBe("Пусто"));
  expect(i18n.t("request.cancelled")).toBe("Запрос отменён.");
});
