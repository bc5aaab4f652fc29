import { describe, expect, it } from "vitest";
import { readColmapCameras, readColmapImages } from "#core/formats/photos/colmap-text.ts";
import { readOpenSfm } from "#core/formats/photos/read-opensfm.ts";
import { drawPhotos } from "#core/survey/photos/draw.ts";
import { about } from "#tests/core/formats/terrain/support.ts";
import { CAMERA, COLMAP, draftOf, LEVEL, NADIR, OFFSETS, photo, reconstructionOf, SHOTS } from "./support.ts";

/** From SciPy: the rotation vector (0.3, -1.1, 2) transposed, and the centre that it gives with the translation (1, 2, 3). */
const TURNED = {
  rotation: about([
    -0.639572038, 0.542717992, 0.544430701, -0.750418097, -0.287111255, -0.595348476, -0.166794147, -0.789318889,
    0.590893733,
  ]),
  position: about([-2.07915605, 3.110686033, -0.027249274]),
};

describe("a reconstruction.json", () => {
  const read = (parts, photos = {}) => draftOf(photos, { "reconstruction.json": JSON.stringify(parts) });

  it("is offsets in UTM where the cameras lie on their GPS so, and matches names loosely", async () => {
    const points = { 1: { coordinates: [105, 205, 10] } };
    const { placement, photos, said } = await read([reconstructionOf(OFFSETS, LEVEL, { points })], {
      "a.jpg": photo(),
      "c.jpg": photo(),
    });
    expect(placement.system.epsg).toBe(32_650);
    expect(photos[0]).toMatchObject({
      position: about([253_100, 3_364_200, 60], 3),
      rotation: about(NADIR),
      depth: expect.closeTo(50),
    });
    expect(said).toMatchObject({ frameUtm: {}, noPosition: { names: "c.jpg" }, noPhoto: { names: "B" } });
  });

  it("is topocentric where they lie on it as they stand", async () => {
    const draft = await read([reconstructionOf(LEVEL)]);
    const { east, north, height } = drawPhotos(draft);
    expect([east[0], north[0], height[0] / 1e5]).toEqual(about([114.430_520_512_7, 30.384_556_619_8, 60e-5], 8));
    expect(draft.said.frameLevel).toEqual({});
  });

  it("says what it assumed where there is no GPS, and how much hangs on it", async () => {
    const { said } = await read([reconstructionOf(OFFSETS, [])]);
    // 228 m from the reference, turned by 1.3007°.
    expect(Number(said.frameUtmAssumed.metres)).toBeCloseTo(5.18, 1);
  });

  it("trusts a second part less, and drops it where nothing joins the two", async () => {
    const parts = (more) => [
      reconstructionOf(OFFSETS, LEVEL, more),
      reconstructionOf(OFFSETS, LEVEL, more, ["C", "D"]),
    ];
    expect((await read(parts({}))).photos.map(({ sigma }) => sigma.plan)).toEqual([0.02, 0.02, 1, 1]);
    const loose = await read(parts({ reference_lla: undefined }));
    expect([loose.photos.length, loose.placement, loose.said.firstPartOnly]).toEqual([2, null, { number: 2 }]);
  });

  it("gives a pose and a Brown lens in pixels", () => {
    const own = { ...CAMERA, projection_type: "brown", focal_x: 0.5, focal_y: 0.6, c_x: 0.01, c_y: -0.02, p1: 0.003 };
    const shots = { a: { rotation: [0.3, -1.1, 2], translation: [1, 2, 3], camera: "own" } };
    const [shot] = readOpenSfm(JSON.stringify([{ cameras: { own }, shots }]), "").shots;
    expect(shot).toMatchObject({ ...TURNED, lens: { fx: 200, fy: 240, cx: 203.5, cy: 141.5, p1: 0.003 } });
  });

  it("refuses a fisheye by name, and what is no reconstruction", async () => {
    const cameras = { "v2 own": { ...CAMERA, projection_type: "fisheye" } };
    await expect(read([reconstructionOf(OFFSETS, LEVEL, { cameras })])).rejects.toMatchObject({
      params: { model: "fisheye" },
    });
    await expect(read({ type: "other" })).rejects.toThrow("poses.notPoses");
  });
});

it("reads a shots.geojson with the cameras.json above it, and misses that file", async () => {
  const { placement, photos, lenses } = await draftOf(
    {},
    { "report/shots.geojson": SHOTS, "cameras.json": JSON.stringify({ own: CAMERA }) },
  );
  expect([placement.system.epsg, lenses[0].fx]).toEqual([32_650, 400]);
  expect(photos[1]).toMatchObject({ position: [253_110, 3_364_200, 60], rotation: about(NADIR) });
  expect((await draftOf({}, { "shots.geojson": SHOTS })).said.camerasMissing).toEqual({});
});

describe("a COLMAP model", () => {
  it("gives poses and key points, counted from the pixel's middle", () => {
    const [image] = readColmapImages(
      "3 0.407495534 0.119001558 -0.436339045 0.793343719 1 2 3 1 my photo.jpg\r\n10 20 7 1 1 -1\r\n",
    );
    expect(image).toMatchObject({ ...TURNED, name: "my photo.jpg" });
    expect(image.sightings()).toEqual([{ pixel: [9.5, 19.5], pointId: 7 }]);
  });

  it.each([
    ["PINHOLE 400 300 410 420 200 150", { fx: 410, fy: 420, cx: 199.5, cy: 149.5, k1: 0 }],
    ["SIMPLE_RADIAL 400 300 410 200 150 0.1", { fx: 410, fy: 410, k1: 0.1 }],
    ["RADIAL 400 300 410 200 150 0.1 0.2", { k1: 0.1, k2: 0.2 }],
    ["FULL_OPENCV 400 300 410 420 200 150 0.1 0.2 0.3 0.4 0.5 0 0 0", { k2: 0.2, p1: 0.3, p2: 0.4, k3: 0.5 }],
  ])("reads %s", (line, lens) => expect(readColmapCameras(`1 ${line}`).get(1)).toMatchObject(lens));

  it.each([
    ["OPENCV_FISHEYE 400 300 410 420 200 150 0 0 0 0", "poses.lensModel"],
    ["FULL_OPENCV 400 300 410 420 200 150 0 0 0 0 0 0.1 0 0", "poses.lensModel"],
    ["PINHOLE 400 300 410 200 150", "poses.badLine"],
  ])("refuses %s", (line, code) => expect(() => readColmapCameras(`1 ${line}`)).toThrow(code));

  it("is placed only by a given system, or by numbers within the project's grid", async () => {
    const own = await draftOf({ "A.JPG": photo() }, COLMAP, { project: "EPSG:4547" });
    expect([own.placement, own.photos[0].depth, own.said.onNoGrid]).toEqual([null, 50, {}]);
    const onGrid = { ...COLMAP, "images.txt": "1 0 1 0 0 -541200 3362400 60 1 a.jpg\n" };
    expect((await draftOf({}, onGrid, { project: "EPSG:4547" })).placement.origin).toBe("project");
    expect((await draftOf({}, onGrid, { project: "EPSG:27700" })).placement).toBeNull();
    expect((await draftOf({}, COLMAP, { crs: "EPSG:4547" })).placement.origin).toBe("user");
  });
});
