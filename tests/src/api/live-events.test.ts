import { EventEmitter, once } from "node:events";
import type { ServerResponse } from "node:http";
import { expect, it, onTestFinished, vi } from "vitest";
import { openFakeBrowser, until } from "#tests/src/fake-browser.ts";

async function listen(statuses: number[] = []) {
  const streams: ServerResponse[] = [];
  const browser = await openFakeBrowser((_, response) => {
    const status = statuses.shift() ?? 200;
    response.writeHead(status, { "Content-Type": "text/event-stream" }).flushHeaders();
    if (status === 200) streams.push(response);
    else response.end();
  });
  browser.localStorage.setItem("token", "secret");
  const { listenToLiveEvents } = await import("#src/api/live-events.ts");
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  const [heard, news] = [[] as unknown[], new EventEmitter()];
  const hear = (what: unknown) => news.emit("heard", heard.push(what));
  const stop = listenToLiveEvents({ onEvent: hear, onConnection: hear, onReconnect: () => hear("refetch") });
  onTestFinished(stop);
  const next = () => once(news, "heard");
  await next();
  return { ...browser, streams, heard, next, stop };
}

it("reads events with the token, however they are cut up", async () => {
  const { streams, heard, next, requests } = await listen();
  const bytes = Buffer.from(': ping\n\ndata: {"id":"图"}\n\n');
  streams[0].write(bytes.subarray(0, 22), () => streams[0].write(bytes.subarray(22)));
  await next();
  expect(heard).toEqual([true, { id: "图" }]);
  expect([requests[0].url, requests[0].headers.authorization]).toEqual(["/v1/api/events", "secret"]);
});

it("backs off while the server is away, and asks for a refetch when it is back", async () => {
  const { streams, heard, next, toasts } = await listen([200, 503, 503]);
  const fetching = vi.spyOn(globalThis, "fetch");
  streams[0].end();
  await next();
  for (const [attempt, wait] of [1000, 2000, 4000].entries()) {
    vi.advanceTimersByTime(wait - 1);
    expect(fetching).toHaveBeenCalledTimes(attempt);
    vi.advanceTimersByTime(1);
    await next();
  }
  expect([heard, toasts]).toEqual([[true, false, false, false, true, "refetch"], []]);
});

it("disconnects while the tab is hidden, and refetches when it is shown", async () => {
  const { streams, heard, next, document } = await listen();
  for (const hidden of [true, false]) {
    document.hidden = hidden;
    document.dispatchEvent(new Event("visibilitychange"));
    await (hidden ? once(streams[0], "close") : next());
  }
  expect(heard).toEqual([true, true, "refetch"]);
});

it("lets a 401 act", async () => {
  expect((await listen([401])).toasts).toEqual([{ type: "error", title: expect.stringMatching(/^Login expired/) }]);
});

it("stays stopped", async () => {
  const { requests, stop, window } = await listen();
  const fetching = vi.spyOn(globalThis, "fetch");
  stop();
  await until(() => expect(requests[0].socket.destroyed).toBe(true));
  window.dispatchEvent(new Event("online"));
  await vi.advanceTimersByTimeAsync(60_000);
  expect(fetching).not.toHaveBeenCalled();
});
