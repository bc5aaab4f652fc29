import { expect, it } from "vitest";
import { featureChecker, fitsColumn } from "#core/survey/editing/checks.ts";
import { NO_SETUP } from "#core/survey/layer.ts";
import { point } from "#tests/core/survey/support.ts";

it.each([
  ["number", ["", "-12.50", "1.5e-7", ".5", "+3"], ["1,5", "12 m", "NaN", "1e999", "0x10", " 1"]],
  [
    "date",
    ["2024-02-29", "2024-05-03T10:20", "2024-05-03T10:20:30.5+08:00"],
    ["2023-02-29", "2024-13-01", "03.05.2024", "2024-05-03T25:00"],
  ],
  ["choice", ["", "PVC"], ["pvc"]],
])("tells which values fit a %s", (type, good, bad) => {
  const fits = (value) => fitsColumn(value, { name: "C", type: type as never, choices: ["PVC"] });
  expect([...good, ...bad].filter(fits)).toEqual(good);
});

const JOIN_OF = { "~": "arcMiddle", "+": "newPart", "-": "newHole" };

/** A digit is a place, and the sign before it says how it is joined. */
function faultOf(shape: string, sketch: string) {
  const vertices = sketch
    .split(" ")
    .map((word) => ({ north: Number(word.at(-1)), east: 0, height: null, join: JOIN_OF[word[0]] }));
  try {
    featureChecker(NO_SETUP, "grid")({ ...point(1, "A", 0, 0), shape, vertices } as never);
    return null;
  } catch (error) {
    return error.code;
  }
}

it.each([
  ["point", "1 2 3", null],
  ["point", "1 ~2 3", "featureShapeWrong"],
  ["text", "1 2 3", "featureShapeWrong"],
  ["line", "1 2 +3 ~4 5", null],
  ["line", "1 2 +3", "featureTooFewVertices"],
  ["line", "1 ~2", "featureArcBroken"],
  ["line", "1 ~2 ~3 4", "featureArcBroken"],
  ["line", "1 2 -3 4", "featureShapeWrong"],
  ["arc", "1 2 3", "featureArcBroken"],
  ["arc", "1 ~2 3 ~4 1", null],
  ["area", "1 2 3 1 -4 5 6 4", null],
  ["area", "1 2 3 1 -4 5 6 7", "featureRingOpen"],
  ["area", "1 2 1", "featureTooFewVertices"],
])("judges the %s %s", (shape, sketch, fault) => expect(faultOf(shape, sketch)).toBe(fault));
