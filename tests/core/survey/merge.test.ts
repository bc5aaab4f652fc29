import { describe, expect, it } from "vitest";
import { systemByCode } from "#core/geodesy/catalogue.ts";
import { withGeoid } from "#core/geodesy/geoid.ts";
import { NO_CONTROL } from "#core/survey/control.ts";
import { NO_SETUP } from "#core/survey/layer.ts";
import { rivalPlacement } from "#core/survey/merge/entry.ts";
import { mergeOutcome, planMerge } from "#core/survey/merge/merge.ts";
import { choiceAmongAll, suggestedFor } from "#core/survey/merge/plan-additions.ts";
import { prepareMerge } from "#core/survey/merge/prepare.ts";
import { usuallyRemoves } from "#core/survey/merge/replace.ts";
import { jobOf } from "#core/survey/quality/job.ts";
import { DEFAULT_TOLERANCES } from "#core/survey/quality/tolerances.ts";
import { verdictOf } from "#core/survey/quality/verdict.ts";
import { resolveVersion } from "#core/survey/resolve.ts";
import { conversionTo, geoidStep } from "#core/survey/steps/conversions.ts";
import { featuresOf, point, tableOf } from "./support.ts";

const [N, E] = [3_362_400, 541_200];
const LIMITS = { horizontal: 0.05, vertical: 0.07 };
const placed = (system) => ({ system, origin: "project" }) as const;
const GRID = placed(systemByCode(4547));
const SHIFT = { kind: "shift", north: 1, east: 0, height: 0.5, featureIds: null };

/** Rows are a name, metres north of the site, a height and more. */
const shot = (id, [name, north, height, more]: [string, number, number, object?]) =>
  point(id, name, N + north, E, height, more);
const tableWith = (features) =>
  tableOf(features, [...new Set(features.flatMap(({ attributes = {} }) => Object.keys(attributes)))]);
function layer(rows, more = {}) {
  const base = tableWith(rows.map((row, at) => shot(at + 1, row)));
  return {
    name: "L",
    placement: GRID,
    coordinates: "grid",
    base,
    changes: [],
    steps: [],
    setup: NO_SETUP,
    ...more,
  } as never as Parameters<typeof prepareMerge>[0];
}
const edit = (id, row) => ({ id, feature: shot(id, row) });
const REJECTED = { attributes: { QC: "rejected" } };

let lastId = 100;
function merged(
  target,
  source,
  { mode = "add", extended = [], choices = {}, settle = "edits", removesLacking = true } = {},
) {
  const merging = prepareMerge(target, source, mode as never);
  const plan = planMerge(merging, new Set(extended));
  const { changes, steps } = mergeOutcome(merging, plan, {
    choiceOf: (repeat) => choices[repeat.shot.name] ?? suggestedFor(repeat, LIMITS),
    settle: () => settle as never,
    removesLacking,
    newId: () => ++lastId,
    language: "en-US",
  });
  const after = { ...target, steps, changes: [...target.changes, ...changes] };
  return { plan, changes, after, rows: rowsOf(after) };
}
function rowsOf(side) {
  return featuresOf(resolveVersion(side)).map(({ name, code, attributes, vertices: [{ north, height }] }) =>
    [name, (north - N).toFixed(3), height?.toFixed(3), code, ...Object.values(attributes)].filter(Boolean).join(" "),
  );
}

/** The rows that each failed check has found. */
function failedIn(side) {
  const job = jobOf(resolveVersion(side), { system: side.placement.system, geographic: false }, side.steps);
  const failed = verdictOf(job, DEFAULT_TOLERANCES, NO_CONTROL).checks.filter(({ open }) => open > 0);
  return Object.fromEntries(failed.map(({ check, findings }) => [check, findings.map(({ row }) => row)]));
}

describe("further work", () => {
  const first = layer(
    [
      ["A", 0, 10],
      ["B", 10, 10],
      ["C", 20, 10],
      ["D", 30, 10],
    ],
    { steps: [SHIFT] },
  );
  const second = layer([
    ["A", 1.02, 10.54],
    ["B", 11.02, 10.54],
    ["C", 21.02, 10.54],
    ["D", 31.02, 10.54],
    ["E", 40, 10],
  ]);
  const choices = { A: "keep", B: "replace", C: "rename", D: "average" };

  it("keeps, replaces, renames and averages, and gives no new position the first day's shift", () => {
    const { plan, rows } = merged(first, second, { choices });
    expect(plan.additions.repeats[0].offset).toMatchObject({
      north: expect.closeTo(0.02, 6),
      height: expect.closeTo(0.04, 6),
    });
    expect(rows).toEqual([
      "A 1.000 10.500",
      "B 11.020 10.540",
      "C 21.000 10.500",
      "D 31.010 10.520 3362430 541200 10; 3362431.02 541200 10.54",
      "C_2 21.020 10.540",
      "E 40.000 10.000",
    ]);
  });

  it("shifts the new positions too when asked, so that removing the step gives their digits back", () => {
    const { rows, after } = merged(
      first,
      layer([
        ["A", 0.02, 10.04],
        ["E", 40, 10],
      ]),
      { extended: [0], choices: { A: "average" } },
    );
    expect([rows[0], rows[4]]).toEqual([expect.stringMatching(/^A 1\.010 10\.520 /), "E 41.000 10.500"]);
    expect(rowsOf({ ...after, steps: [] })[4]).toBe("E 40.000 10.000");
  });

  it("weighs a mean by its shots", () => {
    const twice = merged(layer([["A", 0, 10]]), layer([["A", 0.03, 10.03]]), { choices: { A: "average" } }).after;
    expect(merged(twice, layer([["A", 0.03, 10.06]]), { choices: { A: "average" } }).rows).toEqual([
      expect.stringMatching(/^A 0\.020 10\.030 /),
    ]);
  });

  it("takes nothing twice from a file that holds every day so far", () => {
    const { after } = merged(first, second, { choices });
    const all = layer([
      ["A", 0, 10],
      ["B", 10, 10],
      ["C", 21.02, 10.54],
      ["D", 31.02, 10.54],
      ["E", 40, 10],
      ["F", 50, 10],
    ]);
    expect(merged(after, all, { choices }).changes.map(({ feature }) => feature.name)).toEqual(["F"]);
  });

  it("puts a re-survey in the place of a rejected shot, with the code that it was given here", () => {
    const target = layer(
      [
        ["A", 0, 10],
        ["B", 10, 10],
      ],
      { changes: [edit(1, ["A", 0, 10, { ...REJECTED, code: "MH" }]), edit(2, ["B", 10, 10, REJECTED])] },
    );
    expect(merged(target, layer([["A", 0.3, 10]])).rows).toEqual(["A 0.300 10.000 MH", "B 10.000 10.000 rejected"]);
  });

  it("averages all at once only what agrees", () => {
    const { repeats } = merged(
      layer([
        ["A", 0, 10],
        ["B", 10, 10],
      ]),
      layer([
        ["A", 0.01, 10],
        ["B", 90, 10],
      ]),
    ).plan.additions;
    expect(repeats.map((repeat) => choiceAmongAll(repeat, "average", LIMITS))).toEqual(["average", "rename"]);
  });

  it("keeps two shots that disagree under one name, for the verdict to find", () => {
    const { after } = merged(layer([["A", 0, 10]]), layer([["A", 0, 10.2]]));
    expect(failedIn(after)).toEqual({ repeats: [1] });
  });

  it("brings the second day's corrections as steps, which are not asked for again", () => {
    const pole = (height) => ({ attributes: { "Pole height": height } });
    const day1 = layer(
      [
        ["A", 0, 21, pole("1.8")],
        ["B", 5, 21, pole("1.8")],
      ],
      { steps: [SHIFT] },
    );
    const step = { kind: "pole", recorded: 2, actual: 1.8, featureIds: null };
    const { rows, after } = merged(day1, layer([["C", 9, 20.8, pole("2")]], { steps: [step] }));
    expect([rows, failedIn(after)]).toEqual([["A 1.000 21.500 1.8", "B 6.000 21.500 1.8", "C 9.000 21.000 2"], {}]);
    expect(rowsOf({ ...after, steps: [] })[2]).toBe("C 9.000 20.800 2");
  });

  it("turns a shift, a pole height and an RMS in metres into the feet of the layer", () => {
    const at = (code, feature, steps = []) =>
      layer([], { placement: placed(systemByCode(code)), base: tableWith([feature]), steps });
    const feet = at(
      2264,
      point(1, "A", 700_000, 2_100_000, 300, { attributes: { HRMS: "0.03", "Pole height": "6.562" } }),
    );
    const shot = point(1, "B", 213_400, 640_100, 90, { attributes: { HRMS: "0.080", "Pole height": "2.000" } });
    const { after } = merged(feet, at(32119, shot, [SHIFT]));
    // The two grids differ in their unit alone.
    const inFeet = (metres) => expect.closeTo((metres * 3937) / 1200, 2);
    expect(featuresOf(resolveVersion(after))[1].vertices[0]).toMatchObject({
      north: inFeet(213_401),
      height: inFeet(90.5),
    });
    expect(failedIn(after)).toEqual({ horizontalRms: [1] });
  });

  it("judges each make of receiver by its own columns", () => {
    const emlid = layer([["A", 0, 10, { attributes: { "Solution status": "FIX", "Lateral RMS": "0.01" } }]]);
    const landStar = layer([["B", 9, 10, { attributes: { 解状态: "浮点解", 水平精度: "0.45" } }]]);
    expect(failedIn(merged(emlid, landStar).after)).toEqual({ solution: [1], horizontalRms: [1] });
  });

  it("is refused between a placed layer and one that is not", () => {
    expect(() => merged(first, { ...second, placement: null })).toThrow("mergeNotPlaced");
  });
});

describe("a newer state of the file", () => {
  const target = layer(
    [
      ["A", 0, 10],
      ["B", 10, 10],
      ["C", 20, 10],
      ["D", 30, 10],
      ["E", 40, 10],
    ],
    {
      steps: [SHIFT],
      changes: [edit(1, ["A1", 0, 10, REJECTED]), { id: 3, feature: null }, edit(9, ["Drawn", 70, 10])],
    },
  );
  const newer = layer([
    ["A", 0, 10, { code: "TREE" }],
    ["B", 10.2, 10],
    ["C", 20, 10],
    ["D", 30, 10],
    ["F", 50, 10],
  ]);

  it("keeps edits, decisions, deletions and corrections", () => {
    expect(merged(target, newer, { mode: "replace" }).rows).toEqual([
      "A1 1.000 10.500 TREE rejected",
      "B 11.200 10.500",
      "D 31.000 10.500",
      "Drawn 71.000 10.500",
      "F 50.000 10.000",
    ]);
  });

  it("shows the true movement, and drops a correction that the newer file has made itself", () => {
    const shifted = layer([["A", 0, 10]], { steps: [SHIFT] });
    for (const file of [
      layer([["A", 0.002, 10]]),
      layer([["A", 1.002, 10.5]]),
      layer([["A", 0.002, 10]], { steps: [SHIFT] }),
    ]) {
      const { plan, rows } = merged(shifted, file, { mode: "replace" });
      expect([rows, plan.replacement.differing[0].offset.north]).toEqual([
        ["A 1.002 10.500"],
        expect.closeTo(0.002, 6),
      ]);
    }
  });

  it("gives the edits up, or keeps what the file lacks, when asked", () => {
    const { rows } = merged(target, newer, { mode: "replace", settle: "file", removesLacking: false });
    expect([rows[0], rows[3]]).toEqual(["A 1.000 10.500 TREE", "E 41.000 10.500"]);
  });

  it("does not take the second file's positions for edits when a third comes", () => {
    const { after } = merged(layer([["A", 0, 10]]), layer([["A", 1, 10]]), { mode: "replace" });
    expect(merged(after, layer([["A", 2, 10]]), { mode: "replace" }).rows).toEqual(["A 2.000 10.000"]);
  });

  it("does not suggest deleting the first day for a file of the second alone", () => {
    const removes = (source) => usuallyRemoves(merged(target, source, { mode: "replace" }).plan.replacement);
    expect([removes(newer), removes(layer([["X", 90, 10]]))]).toEqual([true, false]);
  });
});

describe("a layer that is converted as a whole", () => {
  const lattice = { west: 114, south: 30, stepEast: 1, stepNorth: 1, columns: 2, rows: 2 };
  const geoid = { name: "Flat", sha256: "0".repeat(64), ...lattice, separations: [-15, -15, -15, -15] };
  const levelled = placed(withGeoid(GRID.system, geoid));
  const underGeoid = layer([["A", 0, 10]], { steps: [geoidStep(GRID, geoid)], placement: levelled });

  it("takes new heights through its geoid once, whether or not they have been through it", () => {
    const sources = [
      layer([["B", 10, 11]]),
      layer([["B", 10, 26]], { placement: levelled }),
      layer([["B", 10, 11]], { placement: levelled, steps: underGeoid.steps }),
    ];
    for (const source of sources)
      expect(merged(underGeoid, source).rows).toEqual(["A 0.000 25.000", "B 10.000 26.000"]);
  });

  it("takes new points into its system from either zone", () => {
    const next = placed(systemByCode(4548));
    const target = layer([["A", 0, 10]], { steps: [conversionTo(GRID, next.system)], placement: next });
    // cs2cs EPSG:4547 EPSG:4548
    const [north, east] = [3365225.85481, 252914.20316];
    for (const [placement, feature] of [
      [GRID, point(1, "B", N + 100, E + 100)],
      [next, point(1, "B", north, east)],
    ]) {
      const { after } = merged(target, layer([], { placement, base: tableOf([feature]) }));
      expect(featuresOf(resolveVersion(after))[1].vertices[0]).toMatchObject({
        north: expect.closeTo(north, 4),
        east: expect.closeTo(east, 4),
      });
    }
  });

  it("asks about a file that has only taken the project's new system", () => {
    const rivals = [levelled, { ...levelled, origin: "file" }, GRID].map((placement) =>
      rivalPlacement(underGeoid, layer([], { placement })),
    );
    expect(rivals).toEqual([GRID, null, null]);
  });
});
