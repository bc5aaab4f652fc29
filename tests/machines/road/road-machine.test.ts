import { expect, it } from "vitest";
import { ERRORS } from "#core/contract/errors.ts";
import { newRoad } from "#core/survey/road/road.ts";
import { clashesOf, merged, settled } from "#machines/road/road-draft.ts";
import { RETRY_MS, roadMachine, SAVE_AFTER_MS } from "#machines/road/road-machine.ts";
import { drive, failure } from "#tests/machines/drive.ts";

const widened = (left) => ({ widening: [{ station: 0, left }] });
const EQUATIONS = { equations: [{ back: 10, ahead: 20 }] };
const version = (versionNumber, parts = {}) => ({
  versionId: `v${versionNumber}`,
  versionNumber,
  road: newRoad(parts),
});

function start(road?) {
  const editor = drive(roadMachine, { base: version(1), road });
  return {
    ...editor,
    road: () => editor.simulator.snapshot.context.road,
    type: (left, key?) => editor.send({ type: "change", parts: widened(left), key }),
    saved: (versionNumber) =>
      editor.succeed("save", { ...version(versionNumber), road: editor.pending("save")[0].input.road }),
  };
}

function clashingWith(parts) {
  const editor = start();
  editor.type(1);
  editor.advance(SAVE_AFTER_MS);
  editor.fail("save", failure(409, ERRORS.roadClash.code));
  editor.succeed("fetchNewest", version(2, parts));
  return editor;
}

it("makes one version, and one step to undo, of a cell's keystrokes", () => {
  const editor = start();
  for (const left of [1, 12, 125]) {
    editor.type(left, "cell");
    editor.advance(SAVE_AFTER_MS - 1);
  }
  editor.advance(1);
  editor.saved(2);
  expect([editor.state(), editor.given("save")]).toMatchObject(["saved", [{ road: widened(125) }]]);
  editor.send("undo");
  expect(editor.road().widening).toEqual([]);
  editor.send("redo");
  editor.advance(SAVE_AFTER_MS);
  expect([editor.state(), editor.road(), editor.given("save").length]).toMatchObject(["saved", widened(125), 1]);
});

it("sends what was typed during a save after it, and keeps it while the server is away", () => {
  const editor = start(newRoad(widened(1)));
  editor.type(2);
  editor.saved(2);
  editor.advance(SAVE_AFTER_MS);
  editor.fail("save", failure(0));
  editor.type(3);
  editor.advance(RETRY_MS);
  expect(editor.given("save").at(-1)).toMatchObject({ base: { versionId: "v2" }, road: widened(3) });
});

it("merges a colleague's change to another table, which undo then leaves alone", () => {
  const editor = clashingWith(EQUATIONS);
  expect(editor.given("save").at(-1)).toMatchObject({
    base: { versionId: "v2" },
    road: { ...EQUATIONS, ...widened(1) },
  });
  editor.send("undo");
  expect(editor.road()).toMatchObject({ ...EQUATIONS, widening: [] });
});

it("asks where both changed one table, and loses neither", () => {
  const [mine, theirs] = [clashingWith(widened(9)), clashingWith(widened(9))];
  expect(mine.state()).toBe("clash");
  mine.send("keepMine");
  expect(mine.given("save").at(-1)).toMatchObject({ base: { versionId: "v2" }, road: widened(1) });
  theirs.send("takeTheirs");
  expect([theirs.state(), theirs.road()]).toMatchObject(["saved", widened(9)]);
  theirs.send("undo");
  expect(theirs.road()).toMatchObject(widened(1));
});

it("takes up only a newer version, and holds a refused change until the user decides", () => {
  const editor = start();
  for (const saved of [version(3, EQUATIONS), version(2)]) editor.send({ type: "arrived", saved });
  editor.type(1);
  editor.send("saveNow");
  editor.fail("save", failure(403));
  expect([editor.state(), editor.road()]).toMatchObject(["refused", { ...EQUATIONS, ...widened(1) }]);
  editor.send("discard");
  expect([editor.state(), editor.road().widening]).toEqual(["saved", []]);
});

it("joins changes to different rows of one table, and lets the winner take only the rows in dispute", () => {
  const roadOf = (...lefts) => newRoad({ widening: lefts.map((left, station) => ({ station, left })) });
  const draftOf = (road) => ({ base: { road: roadOf(1, 2, 3) }, road, past: [], future: [] });
  const theirs = { road: roadOf(7, 2, 3) };
  expect(clashesOf(draftOf(roadOf(1, 8, 3)), theirs)).toEqual([]);
  expect(merged(draftOf(roadOf(1, 8, 3)), theirs).road).toEqual(roadOf(7, 8, 3));
  expect(clashesOf(draftOf(roadOf(5, 8, 3)), theirs)).toEqual(["widening"]);
  expect(settled(draftOf(roadOf(5, 8, 3)), theirs, "theirs").widening).toEqual(roadOf(7, 8, 3).widening);
  expect(clashesOf(draftOf(roadOf(1, 2)), theirs)).toEqual(["widening"]);
});
