import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { depthIn, isSoundFence } from "#core/survey/crews/fence.ts";
import { Follower, UNHEARD } from "#core/survey/crews/follow.ts";
import type { Condition } from "#core/survey/crews/watch.ts";
import { beside, SITE, squareAround, steps, walk } from "./support.ts";

const fence = squareAround();
const leave = { kind: "leave", fence, margin: 2 };

/** Each position comes in a report of its own, and the state goes through JSON between them, as on the server. */
function follow(condition, positions, silentMs = 0) {
  const [rules, raised] = [[{ id: "rule", condition, since: 0 }], []];
  let state = UNHEARD;
  function step(work) {
    const follower = new Follower(state, rules);
    work(follower);
    raised.push(...follower.raised.map(({ position }) => position.time));
    state = JSON.parse(JSON.stringify(follower.state));
  }
  for (const position of positions) {
    step((follower) => follower.wait(position.time, 0));
    step((follower) => follower.hear([position], position.time));
  }
  for (const more of [0, 1]) step((follower) => follower.wait(positions.at(-1).time + silentMs * (1 + more), 0));
  return raised;
}

describe("a fence", () => {
  it.each([SITE, { latitude: -16.8, longitude: 179.9995 }, { latitude: 78, longitude: -15 }])(
    "gives depths in metres at %o",
    (place) => {
      const depths = [
        [0, 0],
        [90, 0],
        [0, -130],
        [130, 140],
        [-100, 0],
      ].map(([east, north]) => depthIn(squareAround(place), beside(east, north, place)));
      for (const [at, wanted] of [100, 10, -30, -50, 0].entries())
        expect(Math.abs(depths[at] - wanted)).toBeLessThan(0.006 * Math.abs(wanted) + 0.02);
    },
  );

  it("leaves out its notch, and the far side of the Earth", () => {
    const notched = [...fence.slice(0, 2), [SITE.longitude, SITE.latitude], ...fence.slice(2)] as typeof fence;
    expect(
      [beside(50, 0), beside(-50, 0), { ...SITE, longitude: -142.4 }].map((place) => depthIn(notched, place) > 0),
    ).toEqual([false, true, false]);
  });

  it("is unsound when it crosses itself or has no area", () => {
    const [a, b, c, d] = fence;
    const lopsided = [a, c, b, [d[0], d[1] + 0.001]] as typeof fence;
    expect([fence, [a, c, b, d], lopsided, [a, b, a]].map(isSoundFence)).toEqual([true, false, false, false]);
  });
});

describe("a crossing", () => {
  it("fires once each time, at the first position past the margin", () => {
    const there = steps(80, 120, 10);
    const positions = walk([...there, ...there.toReversed(), ...there]);
    expect(follow(leave, positions)).toEqual([4000, 14_000]);
    expect(follow({ ...leave, kind: "enter" }, positions)).toEqual([9000]);
  });

  it("does not fire on jitter at the edge, and then fires once", () => {
    const jitter = fc.array(fc.double({ min: -1, max: 1, noNaN: true }), { minLength: 50, maxLength: 200 });
    fc.assert(
      fc.property(jitter, fc.constantFrom(0.02, 3, 15), (noise, accuracy) => {
        const edge = noise.map((each) => 100 + each * Math.max(1.9, 1.9 * accuracy));
        expect(follow(leave, walk([50, 50, ...edge], 1000, { accuracy }), 60_000)).toEqual([]);
        expect(
          follow(leave, walk([50, 50, ...edge, 150, 150, ...edge, 150, 150], 1000, { accuracy }), 60_000),
        ).toHaveLength(1);
      }),
      { seed: 9, numRuns: 30 },
    );
  });

  it.each([
    ["a device that starts outside", [150, 150, 150]],
    ["one wild position", [90, 90, 90, 140, 90, 90]],
    ["an impossible jump", [0, 0, 0, 9000, 0, 0]],
    ["a receiver misled for half a minute", [0, 0, 0, ...steps(900, 930, 1), 0, 0]],
    ["a receiver misled for five minutes", [0, 0, 0, ...steps(900, 1200, 1), ...steps(0, 80, 1)]],
    ["a first fix that was wrong", [0, 9000, 9000, 9000, 9000, 9000]],
  ])("does not fire for %s", (_, eastings) => expect(follow(leave, walk(eastings), 60_000)).toEqual([]));

  it("does not fire for positions that come late or twice", () => {
    const [outside, inside] = [walk([150, 150, 150]), walk([50, 50, 50], 10_000)];
    expect(follow(leave, [...inside, ...outside, ...inside, ...outside], 60_000)).toEqual([]);
  });

  it("fires through a fix that comes and goes, but not on the one position before a loss", () => {
    const patchy = (eastings) =>
      walk(eastings).map((each, at) => (Number.isNaN(eastings[at]) ? { time: each.time, solution: "none" } : each));
    expect(follow(leave, patchy([90, 90, 110, NaN, 120, NaN, 130, NaN]))).toEqual([3000]);
    expect(follow(leave, patchy([90, 90, 140, NaN, NaN]), 60_000)).toEqual([]);
  });

  it("fires after one position that was dated ahead", () => {
    const follower = new Follower(UNHEARD, [{ id: "rule", condition: leave as Condition, since: 0 }]);
    follower.hear(walk([80, 80]), 2000);
    follower.hear(walk([80], 53_000), 3000);
    for (const position of walk([90, 110, 120, 90, 80], 4000)) follower.hear([position], position.time);
    expect(follower.raised.map(({ position }) => position.time)).toEqual([5000]);
  });

  it("fires for a phone that crosses and comes to rest, but waits for its next report", () => {
    const slow = (eastings) => walk(eastings).map((position) => ({ ...position, time: position.time * 60 }));
    expect(follow(leave, slow([0, 0, 200]), 121_000)).toEqual([180_000]);
    expect(follow(leave, slow([0, 0, 200, 0]), 121_000)).toEqual([]);
  });
});

it("warns of height once, and again only after a descent", () => {
  const fly = (heights, east = 0) => heights.map((height, at) => walk([east], 1000 * (at + 1), { height })[0]);
  const limit = { kind: "height", fence: null, metres: 120, margin: 2 };
  expect(follow(limit, fly([110, 121, 122, 119, 119, 121, 121, 110, 110, 125, 125]))).toEqual([2000, 10_000]);
  expect(follow(limit, fly([110, 130, 110, 5000, 5000, 110, undefined]), 60_000)).toEqual([]);
  expect(follow(limit, fly([110, 110, 110, 5000, 5000, 5000, 5000, 110]), 60_000)).toEqual([]);
  expect(follow(limit, fly([110, 125, undefined, 126, undefined]))).toEqual([2000]);
  expect([0, 150].map((east) => follow({ ...limit, fence }, fly([130, 130], east)))).toEqual([[1000], []]);
});

it("warns of a lost fix that lasts, and not of a receiver that is still starting", () => {
  const names = { x: "fixed", f: "float", n: "none" };
  const log = (codes: string) =>
    codes
      .split("")
      .map((code, at) =>
        code === "n"
          ? { time: 1000 * (at + 1), solution: "none" }
          : walk([0], 1000 * (at + 1), { solution: names[code] })[0],
      );
  const lost = { kind: "fix", fence: null, least: "fixed", seconds: 3 };
  expect(follow(lost, log("nnnnffffxxxxxffxxffffxffffxxxxnnnn"))).toEqual([18_000, 31_000]);
  expect(follow({ ...lost, least: "single" }, log("xxffffffnnnn"))).toEqual([9000]);

  const after = (delay: number, codes: string) => log(codes).map((each) => ({ ...each, time: each.time + delay }));
  // Switched off, and switched on the next morning.
  expect(follow(lost, log("xxxxn"), 60_000)).toEqual([]);
  expect(follow(lost, [...log("xxxx"), ...after(50_000_000, "nnnnffffxxxxffff")])).toEqual([50_013_000]);
  const hourly = log("xxxff").map((each) => ({ ...each, time: each.time * 3600 }));
  expect(follow(lost, hourly)).toEqual([4 * 3_600_000]);
});

describe("silence", () => {
  const silence = { kind: "silence", fence: null, seconds: 60 } as const;
  it("fires once for each silence, and only within its fence", () => {
    expect(follow(silence, [...walk([0, 0]), ...walk([0], 50_000), ...walk([0], 200_000)], 100_000)).toEqual([
      200_000, 300_000,
    ]);
    expect([0, 150].map((east) => follow({ ...silence, fence }, walk([east]), 100_000).length)).toEqual([1, 0]);
  });

  it("counts neither the time before the warning was set, nor while the server was down", () => {
    const heard = new Follower(UNHEARD, []);
    heard.hear(walk([0]), 1000);
    const dueAt = (since, listeningSince) =>
      new Follower(heard.state, [{ id: "rule", condition: silence, since }]).dueAt(listeningSince);
    expect([dueAt(5000, 0), dueAt(500_000, 0), dueAt(5000, 900_000)]).toEqual([61_000, null, 960_000]);
  });
});
