import { writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, it } from "vitest";
import { dronePhoto, MARKS, OFFSETS, reconstructionOf, STATIONS } from "#tests/core/formats/photos/support.ts";
import { about } from "#tests/core/formats/terrain/support.ts";
import { run, scratchFile } from "./support.ts";

const camera = { width: 400, height: 300, fx: 400, fy: 400, cx: 199.5, cy: 149.5 };
const DOWN = [
  [1, 0, 0],
  [0, -1, 0],
  [0, 0, -1],
];
const viewsOf = (more = {}) =>
  MARKS.map(({ x, y }, at) => ({ position: [10 * at, 0, 60], rotation: DOWN, pixel: [x, y], ...more }));
const fileOf = (views, more = {}) => scratchFile("views.json", JSON.stringify({ camera, views, ...more }));
const answerOf = async (...args: string[]) => JSON.parse((await run([...args, "--json"])).out);
const placeOf = ({ east, north, elevation }) => [east, north, elevation];
const marks = MARKS.flatMap(({ photo, x, y }) => ["--mark", `${photo},${x},${y}`]);

describe("measure", () => {
  it("intersects views, whose poses are exact unless they give sigmas", async () => {
    const exact = await answerOf("measure", fileOf(viewsOf()));
    expect(placeOf(exact)).toEqual(about([5, 5, 10]));
    // The normal case of stereo: distance² / (base × focal length) × the parallax's √2 × 0.5 px.
    expect(exact.sigmaHeight).toBeCloseTo((50 ** 2 / (10 * 400)) * Math.SQRT1_2, 4);
    const shared = await answerOf("measure", fileOf(viewsOf(), { sharedSigma: { height: 1 } }));
    expect(shared.sigmaHeight).toBeCloseTo(Math.hypot(exact.sigmaHeight, 1));
  });

  it("prints a table", async () => {
    expect((await run(["measure", fileOf(viewsOf())])).out).toMatch(
      /North +5\.000\nEast +5\.000\nElevation +10\.000\n/,
    );
  });

  it.each([
    ["parallel rays", viewsOf({ pixel: [10, 10] }), "settles no distance"],
    [
      "a mirror for a rotation",
      viewsOf({
        rotation: [
          [1, 0, 0],
          [0, 1, 0],
          [0, 0, -1],
        ],
      }),
      "views.0.rotation",
    ],
    ["one view", viewsOf().slice(1), "second photo"],
  ])("refuses %s", async (_, views, message) => {
    expect(await run(["measure", fileOf(views)])).toEqual({
      status: 1,
      out: "",
      err: expect.stringContaining(message),
    });
  });

  it("takes marks in a file of poses", async () => {
    const path = scratchFile("reconstruction.json", JSON.stringify([reconstructionOf(OFFSETS)]));
    const answer = await answerOf("measure", path, ...marks);
    expect([answer.crs.epsg, ...placeOf(answer)]).toEqual(about([32_650, 253_105, 3_364_205, 10], 3));
  });

  it("takes marks in a folder of photos, and answers in another system", async () => {
    const folder = dirname(scratchFile("a.jpg", await dronePhoto(0)));
    writeFileSync(join(folder, "b.jpg"), await dronePhoto(1));
    expect(placeOf(await answerOf("measure", folder, ...marks, "--to-crs", "EPSG:4547"))).toEqual(
      about([541_205, 3_362_405, 10], 2),
    );
  });
});

it.each(["jpeg", "tiff"] as const)("inspects a %s photo", async (format) => {
  const { layers } = await answerOf("inspect", scratchFile(`a.${format}`, await dronePhoto(0, {}, { format })));
  expect(layers).toMatchObject([{ kind: "photos", count: 1, bounds: about([...STATIONS[0], ...STATIONS[0]], 9) }]);
});
