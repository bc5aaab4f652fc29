import { describe, expect, it } from "vitest";
import { locatorMachine } from "#machines/crews/locator-machine.ts";
import { ASK_AFTER_FAILURE_MS, ASK_MS, newsMachine } from "#machines/crews/news-machine.ts";
import { replayMachine } from "#machines/crews/replay-machine.ts";
import { reporterMachine, SEND_AFTER_FAILURE_MS, SEND_MS } from "#machines/crews/reporter-machine.ts";
import { drive, failure } from "#tests/machines/drive.ts";

const at = (latitude: number, time = 0) => ({ time, latitude, longitude: 0, solution: "unknown" });

it("asks for news from where it left off, through a lost connection, but afresh in another space", () => {
  const run = drive(newsMachine);
  run.send({ type: "follow", spaceId: "a" });
  run.succeed("ask", { sequence: 7 });
  run.advance(ASK_MS);
  run.fail("ask", failure(0));
  run.advance(ASK_AFTER_FAILURE_MS);
  expect(run.pending("ask")[0].input).toEqual({ spaceId: "a", after: 7 });
  run.send({ type: "follow", spaceId: "b" });
  expect(run.pending("ask").map(({ input }) => input)).toEqual([{ spaceId: "b" }]);
});

describe("a reporter", () => {
  const SERVER_TIME = 5_000_000;
  function started(simulation?) {
    const run = drive(reporterMachine);
    run.send({ type: "start", assignment: { spaceId: "a", simulation } });
    run.succeed("enrol", { id: "d", token: "t", now: SERVER_TIME });
    return { ...run, sending: () => run.pending("send").flatMap(({ input }) => input["positions"]) };
  }

  it("keeps positions while offline, and sends them as a batch by the server's clock", () => {
    const run = started();
    run.send({ type: "position", position: at(1) });
    run.advance(SEND_MS);
    run.fail("send", failure(0));
    run.send({ type: "position", position: at(2) });
    run.advance(SEND_AFTER_FAILURE_MS);
    expect(run.sending()).toEqual([at(1, SERVER_TIME), at(2, SERVER_TIME + SEND_MS)]);
    run.send({ type: "position", position: at(3) });
    run.succeed("send");
    run.advance(SEND_MS);
    expect(run.sending()).toMatchObject([{ latitude: 3 }]);
  });

  it("takes nothing once it is stopped, sends what it had, and signs off", () => {
    const run = started();
    run.send({ type: "position", position: at(1) });
    run.send("stop");
    run.send({ type: "position", position: at(2) });
    expect(run.sending()).toMatchObject([{ latitude: 1 }]);
    run.succeed("send");
    run.succeed("signOff");
    expect(run.state()).toBe("off");
  });

  it("stops, and says why, when its token is refused", () => {
    const run = started();
    run.send({ type: "position", position: at(1) });
    run.advance(SEND_MS);
    run.fail("send", failure(401));
    expect([run.state(), run.simulator.snapshot.context.failure]).toEqual(["off", failure(401)]);
  });

  it("plays a script as it falls due, and ends with it", () => {
    const run = started({ script: [at(1, 0), at(2, 1000), at(3, 1500)] });
    const sent = [1, 2].map(() => {
      run.advance(SEND_MS);
      const times = run.sending().map(({ time }) => time - SERVER_TIME);
      run.succeed("send");
      return times;
    });
    expect([sent, run.state()]).toEqual([[[0, 1000], [1500]], "signingOff"]);
  });
});

it("drops its position when that is lost, and stops watching when that is denied", () => {
  const run = drive(locatorMachine);
  run.send("start");
  run.send({ type: "located", position: at(1) });
  run.send({ type: "failed", trouble: "unavailable" });
  expect([run.state(), run.simulator.snapshot.context.position, run.given("unwatch").length]).toEqual([
    "on.seeking",
    null,
    0,
  ]);
  run.send({ type: "failed", trouble: "denied" });
  expect([run.state(), run.given("watch").length, run.given("unwatch").length]).toEqual(["off", 1, 1]);
});

it("replays a day from its start at the chosen pace, and pauses at its end", () => {
  const run = drive(replayMachine);
  run.send({ type: "open", from: 1000, to: 601_000 });
  run.send("toggle");
  run.advance(2000);
  expect(run.simulator.snapshot.context.time).toBe(121_000);
  run.advance(60_000);
  expect([run.state(), run.simulator.snapshot.context.time]).toEqual(["paused", 601_000]);
});
