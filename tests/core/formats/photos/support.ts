import sharp from "sharp";
import { assemble } from "#core/formats/photos/assemble.ts";
import { readPhotos } from "#core/formats/photos/read-photos.ts";
import { readPoses } from "#core/formats/photos/read-poses.ts";
import { parseSystem } from "#core/geodesy/parse-system.ts";
import { sourceOf } from "#tests/core/formats/read/support.ts";

interface Made {
  width?: number;
  height?: number;
  dji?: Record<string, string | number>;
  exif?: Record<string, Record<string, string>>;
  orientation?: number;
  format?: "jpeg" | "tiff";
}

export function photo({ width = 400, height = 300, dji, exif, orientation, format = "jpeg" }: Made = {}) {
  let image = sharp({ create: { width, height, channels: 3, background: "#468" } });
  const tags = Object.entries(dji ?? {}).map(([name, value]) => ` drone-dji:${name}="${value}"`);
  const description = `<rdf:Description xmlns:drone-dji="http://www.dji.com/drone-dji/1.0/"${tags.join("")}/>`;
  const rdf = `<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">${description}</rdf:RDF>`;
  if (orientation) image = image.withMetadata({ orientation });
  if (dji) image = image.withXmp(`<x:xmpmeta xmlns:x="adobe:ns:meta/">${rdf}</x:xmpmeta>`);
  if (exif) image = image.withExif(exif);
  return image.toFormat(format).toBuffer();
}

/** From PROJ: (541200, 3362400) and (541210, 3362400) of EPSG:4547, whose north lies 0.216789° east of true there. */
export const STATIONS = [
  [114.428_647_537_1, 30.380_753_303_9],
  [114.428_751_575_3, 30.380_752_962_6],
];
export const CONVERGENCE = 0.216_789;

/** 60 high, looking straight down with the grid's north at the top, through a lens of 400 px. */
export const dronePhoto = (station: number, dji = {}, more: Made = {}) =>
  photo({
    exif: { IFD2: { DateTimeOriginal: `2024:05:03 10:15:0${station}` } },
    ...more,
    dji: {
      GpsLongtitude: STATIONS[station][0],
      GpsLatitude: STATIONS[station][1],
      AbsoluteAltitude: "+60.00",
      RelativeAltitude: "+50.00",
      GimbalYawDegree: CONVERGENCE,
      GimbalPitchDegree: "-90.00",
      GimbalRollDegree: "+0.00",
      RtkFlag: 50,
      CalibratedOpticalCenterX: 200,
      CalibratedOpticalCenterY: 150,
      DewarpData: "2024-01-01;400,400,0,0,0,0,0,0,0",
      ...dji,
    },
  });

/** The point 5 east and 5 north of the first station and 50 below it is 40 px from the middle each way. */
export const MARKS = [
  { photo: "a.jpg", x: 239.5, y: 109.5 },
  { photo: "b.jpg", x: 159.5, y: 109.5 },
];

export const TABLE = `photo,east,north,height,omega,phi,kappa,fx,image width,image height
a.jpg,541200.0,3362400.0,60.0,0,0,0,400,400,300
b.jpg,541210.0,3362400.0,60.0,0,0,0,400,400,300
`;

/** East, south and down: a camera that looks down with north at the top. */
export const NADIR = [1, 0, 0, 0, -1, 0, 0, 0, -1];
export const CAMERA = { projection_type: "perspective", width: 400, height: 300, focal: 1 };

/** From PROJ: (253000, 3364000) of UTM 50N. */
const REFERENCE = { longitude: 114.429_527_917_035, latitude: 30.382_733_159_349, altitude: 0 };
export const OFFSETS = [
  [100, 200, 60],
  [110, 200, 60],
];
/** From PROJ's `topocentric`: `OFFSETS` as east, north and up of the reference. */
export const LEVEL = [
  [95.4013, 202.1492, 59.9961],
  [105.3953, 202.3761, 59.9959],
];

export const reconstructionOf = (centres: number[][], gps = LEVEL, more = {}, names = ["A", "B"]) => ({
  cameras: { "v2 own": CAMERA },
  shots: Object.fromEntries(
    centres.map(([x, y, z], at) => [
      names[at],
      { rotation: [Math.PI, 0, 0], translation: [-x, y, z], camera: "v2 own", gps_position: gps[at], gps_dop: 0.04 },
    ]),
  ),
  reference_lla: REFERENCE,
  ...more,
});

export const SHOTS = JSON.stringify({
  type: "FeatureCollection",
  features: [
    ["a.jpg", 253_100, 114.430_520_512_7, 30.384_556_619_8],
    ["b.jpg", 253_110, 114.430_624_494_4, 30.384_558_666],
  ].map(([filename, east, ...place]) => ({
    type: "Feature",
    properties: { filename, camera: "v2 own", translation: [east, 3_364_200, 60], rotation: [Math.PI, 0, 0] },
    geometry: { type: "Point", coordinates: [...place, 60] },
  })),
});

export const COLMAP = {
  "images.txt": "# Two lines each\n1 0 1 0 0 0 0 50 1 sub/a.jpg\n240 110 7 5 5 -1\n2 0 1 0 0 -10 0 50 1 sub/b.jpg\n\n",
  "cameras.txt": "# One line each\n1 SIMPLE_PINHOLE 400 300 400 200 150\n",
  "points3D.txt": "7 5 5 0 10 20 30 0.4 1 0\n",
};

const sourcesOf = (files: object) =>
  Promise.all(Object.entries(files).map(async ([name, content]) => sourceOf(await content, { name })));

/** The first of `poseFiles` is the main one. */
export async function draftOf(
  photoFiles: object,
  poseFiles = {},
  { crs, project }: { crs?: string; project?: string } = {},
) {
  const [{ photos, unread }, [main, ...beside]] = [
    await readPhotos(await sourcesOf(photoFiles)),
    await sourcesOf(poseFiles),
  ];
  const around = {
    system: crs && parseSystem(crs),
    project: { system: project ? parseSystem(project) : null, sites: [] },
  };
  const draft = assemble(photos, main && (await readPoses(main, beside, photos)), around);
  return {
    ...draft,
    unread,
    said: Object.fromEntries(draft.notes.map(({ code, params }) => [code.replace("poses.", ""), params ?? {}])),
  };
}
