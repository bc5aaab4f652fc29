import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { uploadCentreMachine } from "#machines/upload/upload-centre-machine.ts";
import { listedItems } from "#machines/upload/upload-rows.ts";
import { newUpload } from "#machines/upload/upload.ts";
import { drive, failure } from "#tests/machines/drive.ts";

const file = (fid: string, changes = {}) => ({ fid, name: `${fid}.csv`, size: 10, lastModified: 1, ...changes });
const remote = { uploadId: "u", uploadUrl: "/u" };

function start(...fids: string[]) {
  const centre = drive(uploadCentreMachine);
  const add = (...files: object[]) => centre.send({ type: "add", folderId: "folder", files });
  const items = () => listedItems(centre.simulator.snapshot.context.rows);
  const phases = () => items().map(({ fid, phase }) => `${fid} ${phase}`);
  const finish = (fid: string) => {
    centre.succeed("initUpload", remote, fid);
    centre.succeed("sendChunk", 10, fid);
    centre.succeed("commitUpload", {}, fid);
  };
  if (fids.length > 0) add(...fids.map((fid) => file(fid)));
  return { ...centre, add, items, phases, finish };
}

describe("the tray", () => {
  it("is closed until files are added", () => {
    expect([start().state(), start("a").state()]).toEqual(["closed", "open"]);
  });

  it("closes 2000 ms after all items are complete", () => {
    const centre = start("a", "b");
    centre.finish("a");
    centre.advance(10_000);
    centre.finish("b");
    centre.advance(2000);
    expect(centre.items().map(({ isComplete }) => isComplete)).toEqual([true, true]);
    centre.advance(1999);
    expect(centre.state()).toBe("closing");
    centre.advance(1);
    expect(centre.state()).toBe("closed");
  });

  it("starts a new list once it has closed on finished work, and never drops an unfinished upload", () => {
    const centre = start("a");
    centre.finish("a");
    centre.advance(4000);
    centre.add(file("b"));
    centre.send("close");
    centre.add(file("c"));
    expect([centre.state(), centre.items().map(({ fid }) => fid)]).toEqual(["open", ["b", "c"]]);
  });

  it("stays open when a file is added in that time", () => {
    const centre = start("a");
    centre.finish("a");
    centre.advance(3999);
    centre.add(file("b"));
    centre.advance(10_000);
    expect(centre.state()).toBe("open");
  });

  it("stays open when the user opens it to look at finished uploads", () => {
    const centre = start("a");
    centre.finish("a");
    centre.advance(4000);
    centre.send("open");
    centre.send("online");
    centre.advance(10_000);
    expect(centre.state()).toBe("open");
  });

  it("opens for a failure, and closes by itself only once that is cancelled", () => {
    const centre = start("a");
    centre.send("close");
    centre.fail("initUpload", failure(413));
    centre.advance(10_000);
    expect(centre.state()).toBe("open");
    centre.send({ type: "cancel", fid: "a" });
    centre.advance(2000);
    expect(centre.state()).toBe("closed");
  });
});

describe("the list", () => {
  it("loses a cancelled item at once, whatever it was doing", () => {
    const centre = start("a", "b", "c", "d");
    centre.succeed("initUpload", remote, "b");
    for (const fid of ["d", "a", "b"]) centre.send({ type: "cancel", fid });
    expect(centre.phases()).toEqual(["c sending"]);
    centre.succeed("initUpload", remote, "a");
    expect(centre.simulator.children.map(({ id }) => id)).toEqual(["c"]);
  });

  it("sends three at a time, in order; a paused, failed or finished one gives up its place", () => {
    const centre = start("a", "b", "c", "d", "e", "f", "g");
    expect(centre.pending("initUpload").map(({ owner }) => owner)).toEqual(["a", "b", "c"]);
    centre.succeed("initUpload", remote, "a");
    centre.send({ type: "pause", fid: "a" });
    centre.fail("initUpload", failure(413), "b");
    centre.finish("c");
    centre.send({ type: "continue", fid: "a" });
    expect(centre.phases().join()).toBe("a queued,b failed,c done,d sending,e sending,f sending,g queued");
  });

  it("sends two files of one name one after the other", () => {
    const centre = start();
    centre.add(file("a", { name: "topo.csv" }), file("b", { name: "topo.csv" }), file("c"));
    expect(centre.phases()).toEqual(["a sending", "b queued", "c sending"]);
    centre.finish("a");
    expect(centre.phases()[1]).toBe("b sending");
  });

  it("updates the item of a file that is added again, with its failure and stop flags cleared", () => {
    const centre = start("a");
    centre.fail("initUpload", failure(413));
    centre.add(file("again", { name: "a.csv" }));
    expect(centre.items()).toMatchObject([{ fid: "a", isFail: false, isStop: false }]);
  });

  it.each([{ size: 11 }, { lastModified: 2 }])("never resumes with a file that differs in %j", (difference) => {
    const centre = start("a");
    centre.fail("initUpload", failure(413));
    centre.add(file("changed", { name: "a.csv", ...difference }));
    expect(centre.phases()).toEqual(["a failed", "changed sending"]);
  });

  it("takes a restored upload once", () => {
    const centre = start();
    const upload = { ...newUpload(file("a"), "folder"), remote, paused: true };
    centre.send({ type: "restore", upload });
    centre.send({ type: "restore", upload });
    expect([centre.phases(), centre.state()]).toEqual([["a paused"], "open"]);
  });

  it("wakes every waiting upload when the network is back", () => {
    const centre = start("a", "b");
    for (const fid of ["a", "b"]) centre.fail("initUpload", failure(0), fid);
    centre.send("online");
    expect(centre.phases()).toEqual(["a sending", "b sending"]);
  });

  it("is put down on signing out, with nothing cancelled or forgotten", () => {
    const centre = start("a");
    centre.succeed("initUpload", remote);
    centre.send("signedOut");
    expect([centre.items(), centre.aborted(), centre.state()]).toEqual([[], ["sendChunk"], "closed"]);
    expect([centre.given("forget"), centre.given("cancelUpload")]).toEqual([[], []]);
  });

  it("never runs more than three, nor leaves a place empty while one is queued, whatever happens", () => {
    const fids = ["a", "b", "c", "d", "e", "f"];
    const types = ["pause", "continue", "retry", "cancel", "succeed", "succeed", "succeed", "fail", "wait"];
    const step = fc.tuple(fc.constantFrom(...types), fc.constantFrom(...fids), fc.constantFrom(0, 403, 404, 413, 500));
    const outputs = { initUpload: remote, fetchOffset: 0, sendChunk: 10, commitUpload: {} };
    const property = fc.property(fc.array(step, { maxLength: 80, size: "max" }), (steps) => {
      const centre = start(...fids);
      for (const [type, fid, status] of steps) {
        const call = centre.simulator.pending.find(({ owner }) => owner === fid);
        if (type === "wait") centre.advance(20_000);
        else if (type === "succeed" && call) centre.succeed(call.name, outputs[call.name], fid);
        else if (type === "fail" && call) centre.fail(call.name, failure(status), fid);
        else centre.send({ type, fid });
        const count = (state: string) => centre.simulator.children.filter((c) => c.snapshot.matches(state)).length;
        expect(centre.simulator.snapshot.status).toBe("active");
        expect(count("active")).toBe(Math.min(3, count("active") + count("queued")));
      }
    });
    fc.assert(property, { seed: 1, numRuns: 60 });
  });
});
