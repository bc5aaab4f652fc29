import { describe, expect, it } from "vitest";
import { ownPhotoOf } from "#core/formats/photos/own-pose.ts";
import { boundsOf } from "#core/survey/feature-table.ts";
import { drawPhotos } from "#core/survey/photos/draw.ts";
import { about } from "#tests/core/formats/terrain/support.ts";
import { draftOf, dronePhoto, NADIR, photo, STATIONS } from "./support.ts";

const attitudeOf = (yaw, pitch, roll, more = {}) => {
  const dji = { gimbalyawdegree: yaw, gimbalpitchdegree: pitch, gimbalrolldegree: roll, ...more };
  return ownPhotoOf("a.jpg", { width: 4, height: 3, exif: {}, dji, isMap: false });
};
const PHONE = {
  GPSLatitudeRef: "S",
  GPSLatitude: "33/1 30/1 36/1",
  GPSLongitudeRef: "W",
  GPSLongitude: "70/1 15/1 0/1",
};

describe("a drone's photo", () => {
  it.each(["jpeg", "tiff"] as const)("gives its place, depth and ellipsoidal height as a %s", async (format) => {
    const draft = await draftOf({
      a: dronePhoto(0, { RtkStdLat: 0.03, RtkStdLon: 0.03, RtkStdHgt: 0.07 }, { format }),
    });
    expect(boundsOf(drawPhotos(draft))).toEqual(about([...STATIONS[0], ...STATIONS[0]], 9));
    expect(draft.placement.system.height.kind).toBe("ellipsoidal");
    expect(draft.photos[0]).toMatchObject({ depth: 50, sigma: { plan: expect.closeTo(0.03), height: 0.07, angle: 2 } });
  });

  it.each([
    ["down, north up", [0, -90, 0], NADIR],
    ["down, written with a roll of 180°", [180, -90, 180], NADIR],
    ["level to the east", [90, 0, 0], [0, 0, 1, -1, 0, 0, 0, -1, 0]],
    ["level to the north, right side down", [0, 0, 90], [0, -1, 0, 0, 0, 1, -1, 0, 0]],
  ])("looks %s", (_, angles: [number, number, number], rotation) => {
    expect(attitudeOf(...angles)).toMatchObject({ rotation: about(rotation), doubts: [] });
  });

  it("does not believe a gimbal that reports nothing", () => {
    expect(attitudeOf(0, 0, 0, { flightyawdegree: 90 }).rotation).toBeNull();
    expect(attitudeOf(0, -90, 0, { flightyawdegree: 90 }).rotation).toEqual(about([0, -1, 0, -1, 0, 0, 0, 0, -1]));
  });

  const DEWARP = {
    CalibratedOpticalCenterX: 400,
    CalibratedOpticalCenterY: 300,
    DewarpData: "2024;810,790,-4,6,-0.2,0.1,0.003,0.004,-0.05",
  };

  it("scales its calibration to its size", async () => {
    const { lenses, said } = await draftOf({ a: dronePhoto(0, DEWARP) });
    expect(lenses).toMatchObject([
      { fx: 405, fy: 395, cx: 197.5, cy: 152.5, k1: -0.2, k2: 0.1, p1: 0.003, p2: 0.004, k3: -0.05 },
    ]);
    expect(said.rescaled.names).toBe("a");
  });

  it("has no distortion once the drone has taken it out", async () => {
    const { lenses } = await draftOf({ a: dronePhoto(0, { ...DEWARP, DewarpFlag: 1, CalibratedFocalLength: 820 }) });
    expect(lenses).toMatchObject([{ fx: 410, fy: 410, cx: 199.5, k1: 0 }]);
  });

  it("has no lens once it is cropped", async () => {
    const { photos, said } = await draftOf({ a: dronePhoto(0, DEWARP, { height: 280 }) });
    expect([photos[0].lens, said.cropped.names]).toEqual([null, "a"]);
  });

  it("counts a lone receiver's error as shared, but as its own beside RTK", async () => {
    const lone = await draftOf({ b: dronePhoto(1, { RtkFlag: 16 }) });
    expect([lone.sharedSigma.plan, lone.placement.system.height.kind, lone.said.plainGps]).toEqual([3, "unknown", {}]);
    const mixed = await draftOf({ a: dronePhoto(0), b: dronePhoto(1, { RtkFlag: 16 }) });
    expect([mixed.sharedSigma.plan, mixed.photos[1].sigma.plan > 3, mixed.said.notFixed.names]).toEqual([
      0.02,
      true,
      "b",
    ]);
  });
});

describe("another camera's photo", () => {
  it("gives a position and a nominal lens", async () => {
    const exif = {
      IFD2: { FocalLengthIn35mmFilm: "36" },
      IFD3: { ...PHONE, GPSAltitude: "25/2" },
    };
    const draft = await draftOf({ a: photo({ width: 300, height: 200, exif }) });
    expect(boundsOf(drawPhotos(draft))).toEqual(about([-70.25, -33.51, -70.25, -33.51], 8));
    expect([draft.photos[0].position[2], draft.photos[0].rotation, draft.lenses[0].fx]).toEqual([
      12.5,
      null,
      expect.closeTo(300),
    ]);
    expect(Object.keys(draft.said)).toEqual(["plainGps", "noAttitude", "nominalLens"]);
  });

  it("may lie below the sea", () => {
    const exif = {
      GPSLatitude: [31, 30, 0],
      GPSLongitude: [35, 30, 0],
      GPSAltitude: 400,
      GPSAltitudeRef: Uint8Array.of(1),
    };
    expect(ownPhotoOf("a", { width: 4, height: 3, exif, dji: {}, isMap: false }).position).toEqual([35.5, 31.5, -400]);
  });

  it("stands upright by its orientation, facing its compass's way", () => {
    const tags = { width: 4, height: 3, exif: { GPSImgDirection: 0, Orientation: 6 }, dji: {}, isMap: false };
    expect(ownPhotoOf("a", tags)).toMatchObject({
      rotation: about([0, -1, 0, 0, 0, 1, -1, 0, 0]),
      doubts: ["compassOnly"],
    });
  });

  it("does not stop for one that is no picture, or has no place", async () => {
    const { photos, unread, said } = await draftOf({ a: dronePhoto(0), b: "not a photo", c: photo() });
    expect([photos.map(({ source }) => source), unread, said.noPosition.names]).toEqual([["exif", "none"], ["b"], "c"]);
  });
});

describe("an MRK", () => {
  const line = (number, [longitude, latitude]) =>
    `${number}\t40520.3\t[2435]\t-11,N\t42,E\t190,V\t${latitude},Lat\t${longitude},Lon\t61.250,Ellh\t0.02, 0.02, 0.04\t50,Q\n`;

  it("gives each photo the record of its number, whose offsets are in it already", async () => {
    const files = { "DJI_20240503101500_0002_V.JPG": dronePhoto(0), "100_0005_0001.JPG": dronePhoto(0) };
    const draft = await draftOf(files, { "a.MRK": line(1, STATIONS[0]) + line(2, STATIONS[1]) + line(3, STATIONS[1]) });
    const { east, north, height } = drawPhotos(draft);
    expect([east[0], north[0], east[1], ...height]).toEqual(about([...STATIONS[1], STATIONS[0][0], 61.25, 61.25], 9));
    expect([draft.photos[0].sigma.height, draft.photos[0].lens, draft.said.noPhoto.names]).toEqual([0.04, 0, "#3"]);
  });

  it("is refused for another flight's photos", async () => {
    await expect(draftOf({ "DJI_0001.JPG": dronePhoto(0) }, { "a.mrk": line(1, [114.43, 30.38]) })).rejects.toThrow(
      "poses.noneMatch",
    );
  });
});
