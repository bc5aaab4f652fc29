import { resolveObjectURL } from "node:buffer";
import type { ServerResponse } from "node:http";
import { gzipSync } from "node:zlib";
import { describe, expect, it, vi } from "vitest";
import { openFakeBrowser, reply, success, until } from "#tests/src/fake-browser.ts";

const SIGNED = "/v1/file/content/signature";
const LARGE = Buffer.from(Uint8Array.from({ length: 3_000_001 }, (_, index) => index % 251));

async function open(serve: (response: ServerResponse) => unknown) {
  const browser = await openFakeBrowser(({ url }, response) =>
    url === SIGNED ? serve(response) : reply(response, 200, success({ url: SIGNED, fileName: "点.geojson" })),
  );
  return { ...browser, ...(await import("#src/api/download.ts")) };
}

describe("download", () => {
  it.each(['{"type":"FeatureCollection","features":[]}', "1,2,3\n", "42", ""])(
    "saves %j under its name",
    async (text) => {
      const { download, document } = await open((response) => response.end(text));
      await download("export", "e1");
      const [{ href, download: name }] = document.saved;
      expect([name, await resolveObjectURL(href).text()]).toEqual(["点.geojson", text]);
    },
  );

  it("hands a large file's address to the browser, without waiting for its end", async () => {
    const { download, document, origin, requests } = await open((response) => response.write(LARGE));
    await download("file-version", "v1");
    expect(document.saved).toEqual([{ href: origin + SIGNED, download: "点.geojson" }]);
    await until(() => expect(requests[1].socket.destroyed).toBe(true));
  });

  it.each([
    [200, { code: "X", msg: "The disk is away" }, /^The disk is away$/],
    [410, { code: "CS00401013", msg: "Expired" }, /^Expired$/],
    [200, { code: "X", msg: "" }, /^Download failed/],
    [502, "Bad Gateway", /^Download failed/],
  ])("fails on %d %j with %s", async (status, body, title) => {
    const { download, document, toasts } = await open((response) => reply(response, status, body));
    await expect(download("export", "e1")).rejects.toThrow(title);
    expect([toasts, document.saved]).toEqual([[{ type: "error", title: expect.stringMatching(title) }], []]);
  });
});

describe("fetchBytes", () => {
  it.each<[string, (response: ServerResponse) => unknown]>([
    ["a declared length", (response) => response.end(LARGE)],
    ["no length", (response) => response.writeHead(200).end(LARGE)],
    ["compression", (response) => response.setHeader("Content-Encoding", "gzip").end(gzipSync(LARGE))],
  ])("gives exactly the bytes, in a buffer of their own, with %s", async (_, serve) => {
    const bytes = await (await open(serve)).fetchBytes(SIGNED);
    expect([LARGE.equals(bytes), bytes.buffer.byteLength]).toEqual([true, LARGE.length]);
  });

  it("rejects a body that breaks off, and an error envelope", async () => {
    const broken = await open((response) => {
      response.writeHead(200, { "Content-Length": 100 }).write("half", () => response.destroy());
    });
    await expect(broken.fetchBytes(SIGNED)).rejects.toMatchObject({ code: "network" });
    const expired = await open((response) => reply(response, 410, { code: "CS00401013", msg: "Expired" }));
    await expect(expired.fetchBytes(SIGNED)).rejects.toMatchObject({ code: "CS00401013", status: 410 });
  });

  it("is cancelled by its signal, whatever the reason", async () => {
    const { fetchBytes, requests } = await open((response) => response.write("some"));
    const controller = new AbortController();
    const result = fetchBytes(SIGNED, controller.signal).catch((error) => error);
    await until(() => expect(requests).toHaveLength(1));
    controller.abort("left the page");
    expect((await result).cancelled).toBe(true);
  });

  it("keeps the token from another origin", async () => {
    const store = await open((response) => response.end("x"));
    const page = await open(() => {});
    page.localStorage.setItem("token", "secret");
    await page.fetchBytes(store.origin + SIGNED);
    expect(store.requests[0].headers.authorization).toBeUndefined();
  });
});

it("lets a body take any time, but not fall silent for 30 s", async () => {
  let served: ServerResponse;
  await open((response) => (served = response).flushHeaders());
  const { chunks } = await (await import("#src/api/stream.ts")).openStream(SIGNED);
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  for (let part = 0; part < 3; part++) {
    const next = chunks.next();
    await vi.advanceTimersByTimeAsync(29_999);
    served.write("x");
    expect((await next).value).toHaveLength(1);
  }
  const last = chunks.next().catch((error) => error);
  await vi.advanceTimersByTimeAsync(30_000);
  expect((await last).code).toBe("timeout");
});
