import { describe, expect, it } from "vitest";
import { requestQueueMachine } from "#machines/request-queue/request-queue-machine.ts";
import { drive, failure } from "#tests/machines/drive.ts";

const MINUTE = 60_000;
const LIST = { method: "GET", url: "/list", query: { page: 1, search: "a" } };

function start() {
  const queue = drive(requestQueueMachine);
  const ask = (callerId: string, page = "/a", request: object = LIST, cache?: object) =>
    queue.send({ type: "request", callerId, page, request, cache });
  const answers = () => queue.given("answer").map(({ callerId, outcome }) => [callerId, outcome]);
  const keep = (url: string, policy: object = {}) => {
    ask(url, "/a", { method: "GET", url }, policy);
    queue.succeed("send", url);
  };
  const cachedUrls = () => queue.simulator.snapshot.context.cache.map(({ reply }) => reply);
  return { ...queue, ask, answers, keep, cachedUrls };
}

describe("an identical request in flight", () => {
  it("from the same page is rejected with 301, and the first goes on", () => {
    const queue = start();
    queue.ask("first");
    queue.ask("second", "/a", { ...LIST, query: { search: "a", page: 1, unset: undefined } });
    queue.succeed("send", "reply");
    expect(queue.answers()).toEqual([
      ["second", { code: "301" }],
      ["first", { reply: "reply" }],
    ]);
    expect([queue.given("send"), queue.state()]).toEqual([[LIST], "idle"]);
  });

  it.each([
    ["succeed", "reply"],
    ["fail", "error"],
  ] as const)("from another page joins it, and both %s alike", (settle, key) => {
    const queue = start();
    queue.ask("first", "/a");
    queue.ask("second", "/b");
    queue[settle]("send", "same");
    expect(queue.answers()).toEqual([
      ["first", { [key]: "same" }],
      ["second", { [key]: "same" }],
    ]);
    expect(queue.given("send")).toHaveLength(1);
  });

  it("from a page that has already joined is rejected", () => {
    const queue = start();
    queue.ask("first", "/a");
    queue.ask("second", "/b");
    queue.ask("third", "/b");
    expect(queue.answers()).toEqual([["third", { code: "301" }]]);
  });

  it.each([{ method: "DELETE" }, { url: "/other" }, { query: { page: 2, search: "a" } }, { body: { id: 1 } }])(
    "is another request with %j",
    (difference) => {
      const queue = start();
      queue.ask("first");
      queue.ask("second", "/a", { ...LIST, ...difference });
      expect(queue.pending("send")).toHaveLength(2);
    },
  );

  it("may be made again once it has ended", () => {
    const queue = start();
    queue.ask("first");
    queue.fail("send", failure(500));
    queue.ask("second");
    expect(queue.pending("send")).toHaveLength(1);
  });
});

describe("an abort", () => {
  it("stops the request, and a refetch at once is a new one", () => {
    const queue = start();
    queue.ask("first");
    queue.send({ type: "abort", callerId: "first" });
    queue.ask("again");
    queue.succeed("send", "new");
    expect(queue.aborted()).toEqual(["send"]);
    expect(queue.answers()).toEqual([
      ["first", { code: "cancelled" }],
      ["again", { reply: "new" }],
    ]);
  });

  it("leaves a joiner its reply, while the refetch does not get that old one", () => {
    const queue = start();
    queue.ask("first", "/a");
    queue.ask("joiner", "/b");
    queue.send({ type: "abort", callerId: "first" });
    queue.ask("again", "/a");
    queue.succeed("send", "old");
    queue.succeed("send", "new");
    expect(queue.aborted()).toEqual([]);
    expect(queue.answers().slice(1)).toEqual([
      ["joiner", { reply: "old" }],
      ["again", { reply: "new" }],
    ]);
  });

  it("by an unknown caller changes nothing", () => {
    const queue = start();
    queue.ask("first");
    queue.send({ type: "abort", callerId: "nobody" });
    expect([queue.answers(), queue.state()]).toEqual([[], "busy"]);
  });
});

it("times a request out after 30 000 ms", () => {
  const queue = start();
  queue.ask("first");
  queue.advance(29_999);
  expect(queue.answers()).toEqual([]);
  queue.advance(1);
  expect([queue.answers(), queue.aborted()]).toEqual([[["first", { code: "timeout" }]], ["send"]]);
  expect(queue.simulator.children).toEqual([]);
});

describe("the cache", () => {
  const kept = { method: "GET", url: "/kept" };

  it("keeps nothing unless asked, and no failure", () => {
    const queue = start();
    queue.ask("plain");
    queue.succeed("send", "reply");
    queue.ask("failing", "/a", LIST, {});
    queue.fail("send", failure(500));
    expect(queue.simulator.snapshot.context.cache).toEqual([]);
  });

  it("answers for ever by default, but only those who ask for it", () => {
    const queue = start();
    queue.keep("/kept");
    queue.advance(1000 * 365 * 24 * 60 * MINUTE);
    queue.ask("later", "/b", kept, {});
    expect([queue.answers().at(-1), queue.pending("send")]).toEqual([["later", { reply: "/kept" }], []]);
    queue.ask("plain", "/b", kept);
    expect(queue.pending("send")).toHaveLength(1);
  });

  it("drops an entry when its lifetime is over, whatever its level", () => {
    const queue = start();
    queue.keep("/kept", { lifetimeMs: 5000, level: 9 });
    queue.advance(4999);
    queue.ask("fresh", "/a", kept, {});
    expect(queue.pending("send")).toHaveLength(0);
    queue.advance(1);
    queue.ask("stale", "/a", kept, {});
    expect([queue.pending("send").length, queue.cachedUrls()]).toEqual([1, []]);
  });

  it("holds 20 entries in order of expiry, evicting the soonest", () => {
    const queue = start();
    for (let minutes = 21; minutes >= 2; minutes--) queue.keep(`/${minutes}`, { lifetimeMs: minutes * MINUTE });
    queue.keep("/never");
    expect(queue.cachedUrls()).toEqual([...Array.from({ length: 19 }, (_, index) => `/${index + 3}`), "/never"]);
  });

  it("ranks each level as 10 minutes", () => {
    const queue = start();
    queue.keep("/just-after", { lifetimeMs: 21 * MINUTE + 1 });
    queue.keep("/level-2", { lifetimeMs: MINUTE, level: 2 });
    queue.keep("/just-before", { lifetimeMs: 21 * MINUTE - 1 });
    expect(queue.cachedUrls()).toEqual(["/just-before", "/level-2", "/just-after"]);
  });

  it("evicts the oldest of the entries that never expire, unless its level keeps it", () => {
    const queue = start();
    for (let index = 0; index <= 20; index++) {
      queue.keep(`/${index}`, { level: index === 0 ? 1 : 0 });
      queue.advance(1000);
    }
    expect(queue.cachedUrls()).toContain("/0");
    expect(queue.cachedUrls()).not.toContain("/1");
  });

  it("is emptied on request, and stays so when an earlier request lands", () => {
    const queue = start();
    queue.keep("/kept");
    queue.ask("slow", "/a", LIST, {});
    queue.send("clearCache");
    queue.succeed("send", "the last user's");
    expect([queue.cachedUrls(), queue.answers().at(-1)]).toEqual([[], ["slow", { reply: "the last user's" }]]);
  });
});
