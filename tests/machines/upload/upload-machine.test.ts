import { describe, expect, it } from "vitest";
import { ERRORS } from "#core/contract/errors.ts";
import { LIMITS } from "#core/contract/limits.ts";
import { itemOf } from "#machines/upload/upload-item.ts";
import { uploadMachine } from "#machines/upload/upload-machine.ts";
import { newUpload } from "#machines/upload/upload.ts";
import { drive, type Driver, failure } from "#tests/machines/drive.ts";

const CHUNK = LIMITS.uploadChunkBytes;
const SIZE = 2 * CHUNK + 5;
const remote = { uploadId: "u1", uploadUrl: "/tus/u1" };
const committed = { file: { id: "file-1" }, importId: "import-1" };
const refusal = ({ status, code }: { status: number; code: string }) => failure(status, code);

function start(stored: object = {}) {
  const file = { fid: "f1", name: "topo.csv", size: SIZE, lastModified: 1 };
  const upload = drive(uploadMachine, { ...newUpload(file, "folder"), ...stored });
  upload.send("start");
  return upload;
}

/** With one chunk confirmed and the second on its way. */
function midway() {
  const upload = start();
  upload.succeed("initUpload", remote);
  upload.succeed("sendChunk", CHUNK);
  return upload;
}

const committing = () => start({ remote, sentBytes: SIZE });
const item = (upload: Driver) => itemOf(upload.simulator.snapshot);
const flags = (upload: Driver) => Object.keys(item(upload)).filter((key) => item(upload)[key] === true);

describe("an upload", () => {
  it("is opened, sent in chunks and committed", () => {
    const upload = midway();
    expect(item(upload)).toMatchObject({ fid: "f1", phase: "sending", sentBytes: CHUNK });
    upload.succeed("sendChunk", 2 * CHUNK);
    upload.succeed("sendChunk", SIZE);
    expect(item(upload).phase).toBe("committing");
    upload.succeed("commitUpload", committed);
    expect(upload.given("initUpload")).toEqual([{ folderId: "folder", name: "topo.csv", size: SIZE }]);
    expect(upload.given("sendChunk").map((chunk) => [chunk.start, chunk.end])).toEqual([
      [0, CHUNK],
      [CHUNK, 2 * CHUNK],
      [2 * CHUNK, SIZE],
    ]);
    expect([upload.given("announce"), upload.given("forget")]).toEqual([[committed], [{ fid: "f1" }]]);
  });

  it("of an empty file sends no chunk", () => {
    const upload = start({ size: 0 });
    upload.succeed("initUpload", remote);
    expect([upload.state(), upload.given("sendChunk")]).toEqual(["active.committing", []]);
  });
});

describe("the flags", () => {
  it("are clear on creation", () => {
    expect(flags(start())).toEqual([]);
  });

  it("pause sets isStop, and continue clears it and goes on from the server's offset", () => {
    const upload = midway();
    upload.send("pause");
    expect([flags(upload), item(upload).phase, upload.aborted()]).toEqual([["isStop"], "paused", ["sendChunk"]]);
    upload.send("online");
    upload.send("start");
    expect(upload.simulator.pending).toEqual([]);
    upload.send("continue");
    expect(flags(upload)).toEqual([]);
    upload.send("start");
    upload.succeed("fetchOffset", CHUNK + 100);
    expect(upload.given("sendChunk").at(-1).start).toBe(CHUNK + 100);
  });

  it.each(["retry", "continue", "addedAgain"])("failure sets isFail and isStop, and %s clears both", (event) => {
    const upload = start();
    upload.fail("initUpload", { ...ERRORS.quotaExceeded, message: "No room" });
    expect([flags(upload), item(upload).error]).toEqual([["isFail", "isStop"], "No room"]);
    upload.send(event);
    expect([flags(upload), item(upload).error]).toEqual([[], null]);
  });

  it("completion marks isComplete after 2000 ms", () => {
    const upload = committing();
    upload.succeed("commitUpload", committed);
    upload.advance(1999);
    expect([flags(upload), item(upload).phase]).toEqual([[], "done"]);
    upload.advance(1);
    expect(flags(upload)).toEqual(["isComplete"]);
  });

  it("cancel sets isCancel, stops the chunk and releases the reservation", () => {
    const upload = midway();
    upload.send("cancel");
    expect([flags(upload), upload.aborted()]).toEqual([["isCancel"], ["sendChunk"]]);
    expect([upload.given("cancelUpload"), upload.given("forget")]).toEqual([[remote], [{ fid: "f1" }]]);
  });
});

describe("no reservation is lost track of", () => {
  it("by cancelling while it is being made", () => {
    const upload = start();
    upload.send("cancel");
    expect(flags(upload)).toEqual(["isCancel"]);
    upload.succeed("initUpload", remote);
    expect([upload.given("cancelUpload"), upload.given("sendChunk")]).toEqual([[remote], []]);
    expect(upload.simulator.log.findLast(({ name }) => ["store", "forget"].includes(name)).name).toBe("forget");
  });

  it("by pausing while it is being made", () => {
    const upload = start();
    upload.send("pause");
    upload.send("pause");
    expect(flags(upload)).toEqual(["isStop"]);
    upload.succeed("initUpload", remote);
    expect([upload.state(), upload.given("store").at(-1)]).toMatchObject(["paused", { remote, paused: true }]);
  });

  it("and a stored file is not cancelled on the server", () => {
    const upload = committing();
    upload.succeed("commitUpload", committed);
    upload.send("cancel");
    expect([flags(upload), upload.given("cancelUpload")]).toEqual([["isCancel"], []]);
  });
});

describe("it resumes by itself", () => {
  it.each([0, 423, 502, 503])("after status %d, waiting twice as long each time up to 15 s, for ever", (status) => {
    const upload = midway();
    upload.fail("sendChunk", failure(status));
    for (const wait of [1000, 2000, 4000, 8000, 15_000, 15_000, 15_000, 15_000]) {
      upload.advance(wait - 1);
      expect([item(upload).phase, flags(upload)]).toEqual(["waitingForNetwork", []]);
      upload.advance(1);
      upload.fail("fetchOffset", failure(status));
    }
  });

  it("at once when the network is back, and with the shortest wait after a chunk has got through", () => {
    const upload = midway();
    upload.fail("sendChunk", failure(0));
    upload.send("online");
    upload.succeed("fetchOffset", 7);
    upload.succeed("sendChunk", CHUNK + 7);
    upload.fail("sendChunk", failure(0));
    upload.advance(1000);
    expect(upload.state()).toBe("active.locating");
  });

  it("when a chunk takes 30 000 ms", () => {
    const upload = midway();
    upload.advance(29_999);
    upload.succeed("sendChunk", 2 * CHUNK);
    upload.advance(29_999);
    expect(upload.aborted()).toEqual([]);
    upload.advance(1);
    expect([upload.aborted(), item(upload).phase]).toEqual([["sendChunk"], "waitingForNetwork"]);
  });

  it("after a reload, from what was stored; a paused one stays paused", () => {
    const upload = midway();
    expect(start(upload.given("store").at(-1)).given("fetchOffset")).toEqual([remote]);
    upload.send("pause");
    expect(item(start(upload.given("store").at(-1)))).toMatchObject({ phase: "paused", sentBytes: CHUNK });
  });

  it("after a commit whose reply was lost, without sending anything again", () => {
    const upload = committing();
    upload.fail("commitUpload", failure(0, "timeout"));
    upload.advance(1000);
    expect([upload.state(), upload.given("fetchOffset")]).toEqual(["active.committing", []]);
  });

  it("when the commit finds bytes missing", () => {
    const upload = committing();
    upload.fail("commitUpload", refusal(ERRORS.uploadIncomplete));
    upload.advance(1000);
    upload.succeed("fetchOffset", 2 * CHUNK);
    expect(upload.given("sendChunk")).toMatchObject([{ start: 2 * CHUNK, end: SIZE }]);
  });

  it("after a 401, which is reported and loses nothing", () => {
    const upload = midway();
    upload.fail("sendChunk", failure(401));
    expect([upload.given("reportDenial"), upload.given("forget")]).toEqual([[failure(401)], []]);
    upload.advance(1000);
    expect(upload.given("fetchOffset")).toEqual([remote]);
  });

  it("a minute after a 403, which is reported only once, even across a reload", () => {
    const upload = midway();
    upload.fail("sendChunk", failure(403));
    expect(flags(upload)).toEqual(["isFail", "isStop"]);
    upload.advance(60_000);
    upload.send("start");
    upload.fail("fetchOffset", failure(403));
    const reloaded = start(upload.given("store").at(-1));
    reloaded.fail("fetchOffset", failure(403));
    expect([upload.given("reportDenial"), reloaded.given("reportDenial")]).toEqual([[failure(403)], []]);
  });

  it.each([
    ["sendChunk", midway, failure(404)],
    ["sendChunk", midway, failure(410)],
    ["commitUpload", committing, refusal(ERRORS.uploadGone)],
  ])("from the start when %s finds the upload gone", (port, prepare, error) => {
    const upload = prepare();
    upload.fail(port, error);
    upload.succeed("initUpload", { uploadId: "u2", uploadUrl: "/tus/u2" });
    expect(upload.given("sendChunk").at(-1)).toMatchObject({ remote: { uploadId: "u2" }, start: 0 });
  });
});

describe("it gives up, and says why,", () => {
  it.each([500, 409])("on the fifth %d running", (status) => {
    const upload = midway();
    for (let attempt = 1; attempt < 5; attempt++) {
      upload.fail("sendChunk", failure(status));
      upload.advance(15_000);
      upload.succeed("fetchOffset", CHUNK);
    }
    upload.fail("sendChunk", failure(status));
    expect(item(upload)).toMatchObject({ phase: "failed", error: failure(status).message });
  });

  it("when the server loses it for the third time", () => {
    const upload = start();
    for (let attempt = 0; attempt < 3; attempt++) {
      upload.succeed("initUpload", remote);
      upload.fail("sendChunk", failure(404));
    }
    expect(item(upload).phase).toBe("failed");
  });

  it.each(["notFound", "nameInvalid", "fileTooLarge", "outsideUploadWindow"] as const)("at once on %s", (name) => {
    const upload = start();
    upload.fail("initUpload", refusal(ERRORS[name]));
    expect([item(upload).phase, upload.simulator.clock.timers]).toEqual(["failed", []]);
  });

  it("when the file cannot be read; given again, it carries on", () => {
    const upload = midway();
    upload.fail("sendChunk", failure(0, "fileUnreadable"));
    expect(item(upload).phase).toBe("failed");
    upload.send({ type: "addedAgain", content: "the file" });
    upload.send("start");
    upload.succeed("fetchOffset", CHUNK);
    expect(upload.given("sendChunk").at(-1)).toMatchObject({ remote, content: "the file", start: CHUNK });
  });
});
