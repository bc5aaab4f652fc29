import { expect, it } from "vitest";
import { WGS84 } from "#core/geodesy/known-systems.ts";
import { createTransform } from "#core/geodesy/transform.ts";
import { camerasOf } from "#core/survey/photos/camera.ts";
import { intersect } from "#core/survey/photos/intersect.ts";
import { sightingsOf } from "#core/survey/photos/measured.ts";
import { NormalEquations } from "#core/survey/photos/rebuild/normal-equations.ts";
import { pairsOf } from "#core/survey/photos/rebuild/pairs.ts";
import { similarityOf } from "#core/survey/photos/rebuild/similarity.ts";
import { photoTask } from "#core/survey/photos/task.ts";
import { away, BLOCK, flight, LENS, LINE, plus, rebuilt, SYSTEM, TARGETS } from "./rebuild-support.ts";

const measured = (task, { marks }) => intersect(sightingsOf(camerasOf(task), marks), task.sharedSigma);
const worstOf = (task, { control }) =>
  Math.max(...control.map((own, nth) => away(measured(task, own).point, TARGETS[nth])));
const codesOf = ({ notes }) => notes.map(({ code }) => code);
const unused = (residuals) => residuals.filter(({ isUsed }) => !isUsed).map(({ name }) => name);
const close = (values, digits = 9) => values.map((value) => expect.closeTo(value, digits));
function without(own, ...keys) {
  for (const photo of own.task.photos) for (const key of keys) photo[key] = null;
  return own;
}

it("fits a line as the textbook does, with its covariance", () => {
  // Through (0, 1), (1, 3) and (2, 4): y = 7/6 + 3/2 x, and the inverse of [[3, 3], [3, 5]].
  const normal = new NormalEquations(2);
  for (const [x, y] of [1, 3, 4].entries()) normal.observe({ columns: [0, 1], factors: [1, x] }, y, 1);
  expect([...normal.solve()]).toEqual(close([7 / 6, 3 / 2]));
  const each = [0, 1].map((column) => ({ columns: [column], factors: [1] }));
  expect(normal.covarianceOf(each).flat()).toEqual(close([5 / 6, -1 / 2, -1 / 2, 1 / 2]));
});

it("takes the roll about a line of places from an attitude", () => {
  const places = [0, 1, 2].map((x) => ({ from: [x, 0, 0], to: [10 + 2 * x, 20, 30], sigma: 0.01 }));
  const quarter = [1, 0, 0, 0, 0, -1, 0, 1, 0];
  const fit = similarityOf(places as never, [{ from: [1, 0, 0, 0, 1, 0, 0, 0, 1], to: quarter, sigma: 0.02 }]);
  expect([fit.scale, ...fit.turn, ...fit.shift]).toEqual(close([2, ...quarter, 10, 20, 30], 7));
});

it("gives attitudes to photos that had only positions", () => {
  const own = without(flight(), "rotation");
  const { task, cloud } = rebuilt(own);
  expect(photoTask.parse(task)).toMatchObject({
    key: "k",
    stamp: "new",
    rebuilding: { oriented: 9, tiePoints: cloud.length },
  });
  expect(worstOf(task, own)).toBeLessThan(0.1);
  for (const [nth, photo] of task.photos.entries()) {
    expect(photo.rotation).toEqual(close(own.cameras[nth].rotation, 2));
    expect(photo.depth).toBeCloseTo(50, -1);
  }
  expect(codesOf(task)).toEqual(["rebuild.noControl"]);
});

it.each([
  ["a block", { shared: 0.03 }, 0],
  ["four cameras", { stations: [0, 2, 6, 8].map((nth) => BLOCK[nth]) }, 0],
  ["a line with a gimbal", { stations: LINE }, 0],
  ["rough positions with control", { sigma: 1, shared: 3 }, 3],
])("states sigmas that cover the true errors, and not by far, for %s", (_, options, used) => {
  const ratios = Array.from({ length: 16 }, (__, seed) => {
    const own = flight({ ...options, seed });
    const { task } = rebuilt(own, own.control.slice(0, used));
    return [3, 4].flatMap((nth) => {
      const { point, sigma } = measured(task, own.control[nth]);
      return point.map((part, axis) => (part - TARGETS[nth][axis]) / sigma[axis]);
    });
  }).flat();
  expect(Math.max(...ratios.map(Math.abs))).toBeLessThan(3);
  expect(Math.hypot(...ratios) / Math.sqrt(ratios.length)).toSatisfy((rms: number) => rms > 0.25 && rms < 1);
});

it.each([1, 30, 3e6])("leaves out a position that is %s m wrong, and reports its miss", (by) => {
  const own = flight();
  own.task.photos[2].position[1] += by;
  const { task } = rebuilt(own);
  expect(unused(task.rebuilding.cameras)).toEqual(["P2"]);
  expect(task.rebuilding.cameras[2].miss[1]).toBeCloseTo(-by, 1);
  expect(worstOf(task, own)).toBeLessThan(0.1);
});

it("doubts positions that are all worse than they say", () => {
  const own = flight({ sigma: 0.3 });
  for (const photo of own.task.photos) photo.sigma = { plan: 0.02, height: 0.02, angle: 1 };
  const { task } = rebuilt(own);
  const { point, sigma } = measured(task, own.control[4]);
  expect(codesOf(task)).toContain("rebuild.sigmasDoubted");
  expect(away(point, TARGETS[4])).toBeLessThan(2 * Math.hypot(...sigma));
});

it("refuses cameras in a line, unless control settles their roll", () => {
  const own = without(flight({ stations: LINE }), "rotation");
  expect(() => rebuilt(own)).toThrow("rebuild.turnOpen");
  expect(worstOf(rebuilt(own, own.control.slice(0, 1)).task, own)).toBeLessThan(0.12);
});

it("refuses positions that are too rough for a scale, or belong to other photos", () => {
  expect(() => rebuilt(flight({ sigma: 20 }))).toThrow("rebuild.scaleOpen");
  const own = flight();
  const places = own.task.photos.map(({ position }) => position);
  for (const [nth, photo] of own.task.photos.entries()) photo.position = places[(nth * nth * nth + 4 * nth) % 9];
  expect(() => rebuilt(own)).toThrow(/rebuild\.(disagrees|turnOpen)/);
});

it("lets control that agrees move cameras whose heights are of another kind, and says so", () => {
  const own = flight();
  for (const photo of own.task.photos) photo.position[2] -= 14;
  const { task } = rebuilt(own, own.control.slice(0, 3));
  expect(worstOf(task, own)).toBeLessThan(0.08);
  expect(Number(task.notes.find(({ code }) => code === "rebuild.camerasShifted").params.height)).toBeCloseTo(14, 0);
  expect(() => rebuilt(own, own.control.slice(0, 1))).toThrow("rebuild.controlDisagrees");
});

it("leaves out a mistyped control point and a stray mark", () => {
  const own = flight();
  const points = structuredClone(own.control);
  points[1].height += 1;
  points[2].marks[0].x -= 25;
  const { task } = rebuilt(own, points);
  expect(unused(task.rebuilding.control)).toEqual(["T1"]);
  expect(task.rebuilding.control[1].miss).toEqual(close([0, 0, -1], 1));
  expect(codesOf(task)).toEqual(["rebuild.markLeftOut", "rebuild.controlLeftOut"]);
});

it.each([
  ["with north and east swapped", (point) => ({ ...point, north: point.east, east: point.north })],
  ["in another zone", (point) => ({ ...point, east: point.east + 290_000 })],
  ["that is all 300 m off", (point) => ({ ...point, east: point.east + 300 })],
])("refuses control %s", (_, spoilt) => {
  const own = flight();
  expect(() => rebuilt(own, own.control.map(spoilt))).toThrow(/rebuild\.(controlDisagrees|disagrees)/);
});

it("gives the task the kind of height of the control that it is tied to", () => {
  const own = flight();
  for (const photo of own.task.photos) photo.position[2] -= 14;
  const [ellipsoidal, levelled] = ["ellipsoidal", "orthometric"].map((kind) => ({
    ...SYSTEM,
    height: { ...SYSTEM.height, kind },
  }));
  const { task, plan } = rebuilt(own, own.control, ellipsoidal as never, levelled as never);
  expect([plan.system, plan.grid]).toEqual([levelled, levelled]);
  expect(worstOf(task, own)).toBeLessThan(0.08);
});

it("converts control from degrees", () => {
  const own = flight({ sigma: 1, shared: 3 });
  const toDegrees = createTransform(SYSTEM, WGS84);
  const points = own.control.map((point) => ({ ...point, ...toDegrees.point(point) }));
  expect(worstOf(rebuilt(own, points, SYSTEM, WGS84).task, own)).toBeLessThan(0.05);
});

it("places photos with no positions by three control points, and leaves them unplaced with none", () => {
  const own = without(flight(), "position", "rotation");
  const placed = rebuilt(own, own.control.slice(0, 3), null);
  expect([placed.plan.system, worstOf(placed.task, own) < 0.08]).toEqual([SYSTEM, true]);
  expect(() => rebuilt(own, own.control.slice(0, 2), null)).toThrow("rebuild.needsThreeControl");

  const { task, plan } = rebuilt(own);
  expect([plan.system, codesOf(task)]).toEqual([null, ["rebuild.unplaced"]]);
  const [a, b, c] = own.control.map((point) => measured(task, point).point);
  expect(away(a, b) / away(b, c)).toBeCloseTo(away(TARGETS[0], TARGETS[1]) / away(TARGETS[1], TARGETS[2]), 2);
});

it("does not hide that photos from one height cannot settle a guessed focal length", () => {
  const own = flight();
  own.task.lenses[0] = own.scene.lenses[0] = { ...LENS, fx: 1340, fy: 1340, k1: -0.06, k2: 0, sigma: 0.03 };
  const { task } = rebuilt(own);
  const { point, sigma } = measured(task, own.control[4]);
  expect(Math.abs(point[2] - TARGETS[4][2])).toSatisfy((error: number) => error > 0.5 && error < 3 * sigma[2]);
  const controlled = rebuilt(own, own.control).task;
  expect([controlled.notes, controlled.lenses[0].fx]).toEqual([[], expect.closeTo(LENS.fx, -1)]);
  expect(worstOf(controlled, own)).toBeLessThan(0.1);
});

it("keeps the pose and the lens of a photo that was not oriented", () => {
  const own = flight({ shared: 0.015 });
  const stray = { ...own.task.photos[0], name: "Sky", position: plus(own.task.photos[0].position, [90, 0, 0]) };
  own.task.photos.push(stray);
  const { task } = rebuilt(own);
  expect(task.photos[9]).toEqual({
    ...stray,
    lens: 1,
    sigma: { plan: expect.closeTo(0.025, 9), height: expect.closeTo(0.025, 9), angle: 1 },
  });
  expect(task.lenses[1]).toEqual(own.task.lenses[0]);
  expect(task.notes[0]).toMatchObject({ code: "rebuild.notJoined", params: { number: 1, names: "Sky" } });
});

it("pairs a few photos all ways, and many with their neighbours in the next strip", () => {
  expect(pairsOf(Array.from({ length: 30 }, () => ({ position: null })))).toHaveLength((30 * 29) / 2);
  const strips = Array.from({ length: 500 }, (_, nth) => ({
    position: [10 * (nth % 50), 20 * Math.floor(nth / 50), 0],
  }));
  const pairs = pairsOf(strips as never).map(String);
  expect(["125,175", "125,126", "125,140"].map((pair) => pairs.includes(pair))).toEqual([true, true, false]);
  expect(pairs.length).toBeLessThan(500 * 15);
});
