import { json } from "node:stream/consumers";
import { describe, expect, it, vi } from "vitest";
import { ERRORS } from "#core/contract/errors.ts";
import { LANGUAGES } from "#core/contract/languages.ts";
import { translate } from "#core/contract/translator.ts";
import { type Handler, openFakeBrowser, reply, success, until } from "#tests/src/fake-browser.ts";

async function open(handler: Handler = (_, response) => reply(response, 200, success("data")), path?: string) {
  const browser = await openFakeBrowser(handler, path);
  return { ...browser, ...(await import("#src/api/client.ts")) };
}

async function failWith(status: number, body: unknown, options?: object) {
  const page = await open((_, response) => reply(response, status, body), "/map?project=p%261");
  return { ...page, error: await page.call("getCustomer", {}, options).catch((error) => error) };
}

describe("a request", () => {
  it("swaps its key for the path, sends its parts, and gives the envelope's data", async () => {
    const { call, toasts } = await open(async (request, response) => {
      const { method, url, headers } = request;
      reply(response, 200, success([method, url, headers["content-type"], await json(request).catch(() => null)]));
    });
    expect(await call("updateProject", { params: { id: "a/b?" }, body: { name: "Мост" } })).toEqual([
      "PATCH",
      "/v1/file/projects/a%2Fb%3F",
      "application/json",
      { name: "Мост" },
    ]);
    const [, url] = await call("listProjects", { query: { spaceId: "s", search: "a&b=+桥", page: undefined } });
    expect([...new URL(url, location.origin).searchParams].join(" ")).toBe("spaceId,s search,a&b=+桥");
    expect(toasts).toEqual([]);
  });

  it("carries the user, the token, the client id and the language, with credentials", async () => {
    const { call, requests, localStorage, sessionStorage, document } = await open();
    const fetching = vi.spyOn(globalThis, "fetch");
    const sent = async () => {
      await call("getCustomer");
      const { userid, authorization, appkey, "content-language": language } = requests.at(-1).headers;
      return [userid, authorization, appkey, language];
    };
    expect(await sent()).toEqual([undefined, undefined, undefined, "zh-CN"]);
    localStorage.setItem("userId", "u1");
    localStorage.setItem("token", "stored");
    sessionStorage.setItem("clientEnvironment", '{"clientId":"client-1"}');
    (await import("#src/api/http.ts")).setContentLanguage("ru-RU");
    expect(await sent()).toEqual(["u1", "stored", "client-1", "ru-RU"]);
    document.cookie = "token=from-cookie";
    expect((await sent())[1]).toBe("from-cookie");
    expect(fetching.mock.lastCall[1].credentials).toBe("include");
  });

  it.each(["eu", "/eu/", "//eu", "\\eu"])("goes behind the regional prefix %s, on the same host", async (prefix) => {
    const { changeRegion } = await open();
    changeRegion(prefix);
    const { addressOf } = await import("#src/api/http.ts");
    expect(["/v1/file/projects", "/eu/v1/file/uploads/1", "/language-cdn/"].map(addressOf)).toEqual(
      ["/eu/v1/file/projects", "/eu/v1/file/uploads/1", "/language-cdn/"].map((path) => location.origin + path),
    );
  });

  it("is cached on request, until the region changes", async () => {
    const { call, changeRegion, requests } = await open();
    for (const region of ["eu", null, "eu"]) {
      changeRegion(region);
      await call("listSpaces", {}, { cache: true });
      await call("listSpaces", {}, { cache: true });
    }
    expect(requests.map(({ url }) => url)).toEqual(["/eu", "", "/eu"].map((at) => `${at}/v1/file/space-infos`));
  });

  it("gets 301 as a duplicate from its page, and joins from another", async () => {
    const { call, requests, toasts, location } = await open();
    const [first, duplicate] = [call("getCustomer"), call("getCustomer")];
    location.pathname = "/map";
    const joined = call("getCustomer");
    await expect(duplicate).rejects.toMatchObject({
      code: "301",
      message: expect.stringMatching(/^Request in progress/),
    });
    expect([await first, await joined, requests.length, toasts.length]).toEqual(["data", "data", 1, 1]);
  });

  it("is cancelled in silence, closing its connection, and may be made again in the same tick", async () => {
    const { call, requests, toasts } = await open((_, response) => {
      if (requests.length > 1) reply(response, 200, success("second"));
    });
    const controller = new AbortController();
    const first = call("getCustomer", {}, { signal: controller.signal }).catch((error) => error);
    await until(() => expect(requests).toHaveLength(1));
    controller.abort();
    expect(await call("getCustomer")).toBe("second");
    expect([(await first).cancelled, toasts]).toEqual([true, []]);
    await until(() => expect(requests[0].socket.destroyed).toBe(true));
    await expect(call("getCustomer", {}, { signal: controller.signal })).rejects.toMatchObject({ cancelled: true });
  });

  it("times out after 30 s, even when the reply has begun", async () => {
    const { call, toasts } = await open((_, response) => response.write("{"));
    vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
    const result = call("getCustomer").catch((error) => error);
    await vi.advanceTimersByTimeAsync(29_999);
    expect(toasts).toEqual([]);
    await vi.advanceTimersByTimeAsync(1);
    expect([(await result).code, toasts[0].title]).toEqual(["timeout", expect.stringMatching(/^Request timeout/)]);
  });
});

describe("the error catalogue", () => {
  it("401: 'login expired', even when quiet, and then the auth machine is told", async () => {
    const { call, toasts } = await open((_, response) => reply(response, 401, { code: "X", msg: "no" }));
    const seen = [];
    (await import("#src/api/report.ts")).onUnauthorized(() => seen.push(...toasts));
    await expect(call("getCustomer", {}, { quiet: true })).rejects.toMatchObject({ status: 401 });
    expect(seen).toEqual([{ type: "error", title: expect.stringMatching(/^Login expired/) }]);
  });

  it("403: 'no permission', then the 403 page with the path, which a second 403 keeps", async () => {
    const { call, toasts, location } = await failWith(403, {}, { quiet: true });
    await call("listSpaces").catch(() => {});
    expect(toasts[0].title).toMatch(/^No permission/);
    expect([location.pathname, ...location.searchParams]).toEqual(["/403", ["redirect", "/map?project=p%261"]]);
  });

  it("a success code shows its message as a success toast", async () => {
    const { call, toasts } = await open((_, response) => reply(response, 200, success(1, "Saved")));
    await call("getCustomer");
    expect(toasts).toEqual([{ type: "success", title: "Saved" }]);
  });

  it.each([
    [404, { code: "X", msg: "no such row" }, /^Not found/],
    [400, { code: "X", msg: "Network Error" }, /^Request failed/],
    [400, { code: "X", msg: "timeout of 30000ms exceeded" }, /^Request timeout/],
    [500, { code: "C00099999", msg: "Internal Server Error" }, /^Service exception/],
    [400, { code: "X", msg: "Request failed with status code 418" }, /^Service exception/],
    [200, { code: "X", msg: "upstream said 502" }, /^Service exception/],
    [200, { code: "X", msg: "At most 5000 rows" }, /^At most 5000 rows$/],
    [
      409,
      { code: "CS00401005", msg: "“500 timeout” is taken", data: { params: { name: "500 timeout" } } },
      /is taken$/,
    ],
    [409, { code: "CS00401005", msg: "", data: { params: { name: "<b>" } } }, /“<b>” is already in use/],
    [400, { code: "UNKNOWN", msg: "" }, /^Service exception/],
    [502, "<html>Bad Gateway</html>", /^Service exception/],
    [200, "<!doctype html>", /^Service exception/],
  ])("%d %j gives %s", async (status, body, title) => {
    const { error, toasts, requests } = await failWith(status, body);
    expect(toasts).toEqual([{ type: "error", title: expect.stringMatching(title) }]);
    expect([error.name, error.status, error.message, requests.length]).toEqual([
      "ApiError",
      status,
      toasts[0].title,
      1,
    ]);
  });

  it.each(["C00099999", "CP00301001", "CS00401009", "CS00401007", "CS00401005"])("%s has a text", async (code) => {
    const { error } = await failWith(400, { code, msg: "", data: null });
    expect([error.code, error.message]).toEqual([code, translate("en-US", `errors.${code}`)]);
    expect(error.message).not.toContain(code);
  });

  it("CS00501004 gives the hours and the phone number", async () => {
    const params = { from: "8:00", to: "20:00", phone: "555-0100" };
    const { error } = await failWith(409, { code: "CS00501004", msg: "", data: { params } });
    expect(error.message).toMatch(/AI learning is in progress.*8:00 to 20:00.*555-0100/);
  });

  it("takes none of our server's own texts for a proxy's", async () => {
    await open();
    const { replyError } = await import("#src/api/error-catalogue.ts");
    for (const { key } of LANGUAGES) {
      for (const { code } of Object.values(ERRORS)) {
        const msg = translate(key, `errors.${code}`);
        expect(replyError(400, { code, msg, data: { params: {} } }).message).toBe(msg);
      }
    }
  });

  it("leaves a refusal, with its note, to a quiet caller", async () => {
    const note = { code: "emptyFile", level: "error" };
    const { error, toasts } = await failWith(422, { code: "C00001007", msg: "Why", data: { note } }, { quiet: true });
    expect([error.message, error.note, toasts]).toEqual(["Why", note, []]);
  });

  it.each([
    [true, /^Request failed/],
    [false, /^Network poor/],
  ])("a broken connection, online: %s, gives %s", async (onLine, title) => {
    const { call, navigator, toasts } = await open((request) => request.socket.destroy());
    navigator.onLine = onLine;
    await expect(call("getCustomer")).rejects.toMatchObject({ status: 0, cancelled: false });
    expect(toasts).toEqual([{ type: "error", title: expect.stringMatching(title) }]);
  });
});
