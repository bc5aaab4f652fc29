import { expect, it } from "vitest";
import { ERRORS } from "#core/contract/errors.ts";
import { outboxMachine, TAKE_OVER_MS } from "#machines/outbox/outbox-machine.ts";
import { point } from "#tests/core/survey/support.ts";
import { drive, failure } from "#tests/machines/drive.ts";

const CLASH = failure(409, ERRORS.editClash.code);
const version = (number: number) => ({ id: `v${number}`, number });
const p = (id: number, name: string, more = {}) => point(id, name, 1, 2, null, more);
const change = (before, feature) => ({ id: (before ?? feature).id, before, feature });

function start() {
  const run = drive(outboxMachine);
  let made = 0;
  const editOf = (...changes) => {
    const id = `e${++made}`;
    return {
      id,
      madeAt: made,
      layer: { id: "l" },
      start: version(1),
      reverses: false,
      changes,
      clashes: [],
      refusal: null,
    };
  };
  return {
    ...run,
    editOf,
    add: (...changes) => run.send({ type: "add", edit: editOf(...changes) }),
    edits: () => run.simulator.snapshot.context.edits,
    sending: () => run.pending("send")[0]?.input as ReturnType<typeof editOf>,
    clashWith(...features) {
      run.fail("send", CLASH);
      const authors = [{ name: "Мария", at: "then", featureIds: features.map(({ id }) => id) }];
      run.succeed("compare", { version: version(2), features, authors, freeIds: [900] });
    },
  };
}

it("stores each edit, sends them one at a time in order, and forgets each once it is saved", () => {
  const run = start();
  run.add(change(p(1, "A"), p(1, "B")));
  run.add(change(p(1, "B"), p(1, "C")));
  expect([run.given("keep").length, run.pending("send").length, run.given("forget")]).toEqual([2, 1, []]);
  run.succeed("send", version(2));
  expect(run.sending()).toMatchObject({ id: "e2", start: version(2) });
  run.succeed("send", version(3));
  expect([run.state(), run.edits(), run.given("forget")]).toEqual(["idle", [], [{ id: "e1" }, { id: "e2" }]]);
});

it("does not move a later edit past a version that someone else made", () => {
  const run = start();
  run.add(change(p(1, "A"), p(1, "B")));
  run.add(change(p(2, "A"), p(2, "B")));
  run.succeed("send", version(3));
  expect(run.sending().start).toEqual(version(1));
});

it.each([0, 401, 503])("waits after status %i, ever longer, and sends the same edit again", (status) => {
  const run = start();
  run.add(change(p(1, "A"), null));
  for (const wait of [1000, 2000]) {
    run.fail("send", failure(status));
    run.advance(wait - 1);
    expect(run.state()).toBe("waiting");
    run.advance(1);
  }
  run.fail("send", failure(status));
  run.send("online");
  expect([run.sending().id, run.given("forget")]).toEqual(["e1", []]);
});

it("keeps a refused edit, holds back only what builds on it, and retries or discards it when told", () => {
  const run = start();
  run.add(change(p(1, "A"), p(1, "B")));
  run.add(change(p(1, "B"), p(1, "C")));
  run.add(change(p(2, "A"), null));
  run.fail("send", failure(403));
  expect([run.given("askUser"), run.sending().id]).toMatchObject([[{ id: "e1", refusal: { status: 403 } }], "e3"]);
  run.succeed("send", version(5));
  expect([run.state(), run.edits().length]).toEqual(["idle", 2]);
  run.send({ type: "retry", ids: ["e1"] });
  run.fail("send", failure(404));
  run.send({ type: "discard", ids: ["e1"] });
  expect([run.given("forget"), run.sending().id]).toEqual([[{ id: "e3" }, { id: "e1" }], "e2"]);
});

it("merges changes to different fields of one feature without asking", () => {
  const run = start();
  run.add(change(p(1, "A"), p(1, "Mine", { attributes: { depth: "1" } })));
  run.clashWith(p(1, "A", { code: "EP", attributes: { note: "x" } }));
  const merged = p(1, "Mine", { code: "EP", attributes: { depth: "1", note: "x" } });
  expect(run.sending()).toMatchObject({ start: version(2), changes: [{ feature: merged }], clashes: [] });
  expect(run.given("askUser")).toEqual([]);
});

it.each([
  ["mine", "Mine"],
  ["theirs", "Theirs"],
])("saves the rest of a batch, and for %s keeps the fields that did not clash", (side, name) => {
  const run = start();
  run.add(change(p(1, "A"), p(1, "Mine", { code: "EP" })), change(p(2, "B"), null));
  run.clashWith(p(1, "Theirs", { attributes: { note: "x" } }), p(2, "B"));
  expect(run.sending().changes).toEqual([change(p(2, "B"), null)]);
  run.succeed("send", version(3));
  expect(run.edits()).toMatchObject([
    { changes: [], clashes: [{ theirs: { name: "Theirs" }, by: { name: "Мария" } }] },
  ]);

  run.send({ type: "choose", id: "e1", featureIds: [1], side, newId: "choice" });
  const feature = p(1, name, { code: "EP", attributes: { note: "x" } });
  expect(run.edits()).toMatchObject([{ id: "choice", start: version(2), changes: [{ feature }] }]);
});

it("takes deleting against changing, and two moves, for clashes", () => {
  const run = start();
  run.add(
    change(p(1, "A"), null),
    change(p(2, "B"), p(2, "Mine")),
    change(p(3, "C"), point(3, "C", 9, 2)),
    change(p(4, "D"), null),
  );
  run.clashWith(p(1, "Theirs"), point(3, "C", 1, 9));
  expect([run.state(), run.edits()[0].clashes.map(({ id }) => id)]).toEqual(["idle", [1, 2, 3]]);
  run.send({ type: "choose", id: "e1", featureIds: [1, 2, 3], side: "theirs", newId: "choice" });
  expect(run.edits()).toEqual([]);
});

it("gives a new feature another id when someone else took its own, in later edits too", () => {
  const run = start();
  run.add(change(null, p(7, "Mine")));
  run.add(change(p(7, "Mine"), p(7, "Renamed")));
  run.clashWith(p(7, "Theirs"));
  expect(run.edits().map(({ changes }) => changes)).toEqual([
    [change(null, p(900, "Mine"))],
    [change(p(900, "Mine"), p(900, "Renamed"))],
  ]);
});

it("leaves another tab's edit to it, and takes over if that tab falls silent", () => {
  const run = start();
  const [first, second] = [run.editOf(change(p(1, "A"), null)), run.editOf(change(p(2, "A"), null))];
  for (const edit of [second, first]) run.send({ type: "elsewhere", id: edit.id, edit });
  expect([run.pending("send"), run.given("keep")]).toEqual([[], []]);
  run.advance(TAKE_OVER_MS);
  expect(run.sending().id).toBe("e1");
});

it("sends what storage had, and puts it down unerased at sign-out", () => {
  const run = start();
  run.send({
    type: "restore",
    edits: [run.editOf(change(p(1, "A"), null)), run.editOf(change(p(2, "A"), null))].reverse(),
  });
  expect(run.sending().id).toBe("e1");
  run.send("signedOut");
  expect([run.edits(), run.given("forget"), run.aborted()]).toEqual([[], [], ["send"]]);
});
