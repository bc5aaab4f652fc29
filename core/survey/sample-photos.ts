import { RADIANS_PER_DEGREE } from "#core/geodesy/units.ts";
import type { Triple } from "./bulk/manifest.ts";
import { along } from "./photos/camera.ts";
import { cross } from "./photos/rebuild/scene.ts";
import type { Lens } from "./photos/task.ts";
import { sampleSite, SITE_ORIGIN } from "./sample-site.ts";

const WORDS = {
  "en-US": { task: "Stockpile flight", poses: "Camera poses.csv", targets: "Photo targets.csv", code: "TARGET" },
  "zh-CN": { task: "料堆航拍", poses: "相机位姿.csv", targets: "像控靶标.csv", code: "靶标" },
  "ru-RU": { task: "Облёт склада", poses: "Положения камеры.csv", targets: "Опознаки.csv", code: "опознак" },
};

/** The sample's photos are rendered from these numbers by scripts/render-sample-photos.ts. Run it after any change. */
export const SAMPLE_LENS: Lens = {
  width: 1200,
  height: 900,
  fx: 1010,
  fy: 1010,
  cx: 603.2,
  cy: 446.7,
  k1: -0.12,
  k2: 0.05,
  k3: 0,
  p1: 0.0006,
  p2: -0.0004,
  sigma: 0.0005,
};

const onSite = (north: number, east: number, height: number) => ({
  north: SITE_ORIGIN.north + north,
  east: SITE_ORIGIN.east + east,
  height,
});

/** On the sample's terrain, around the west end of the stockpile. T5 is a level board on its ridge. */
export const SAMPLE_TARGETS = [
  { name: "T1", ...onSite(64.5, 184, 22.624) },
  { name: "T2", ...onSite(60.25, 181.5, 22.513) },
  { name: "T3", ...onSite(56, 183.25, 22.406) },
  { name: "T4", ...onSite(53.25, 187.5, 22.337) },
  { name: "T5", ...onSite(60, 190.5, 26.711) },
];

/** In degrees: yaw clockwise from the grid's north, pitch up from level, and roll clockwise as the camera sees it. */
export const SAMPLE_SHOTS = [
  { name: "SAMPLE_0001.jpg", ...onSite(51.2, 181.2, 38.6), yaw: 33, pitch: -58, roll: 0.6 },
  { name: "SAMPLE_0002.jpg", ...onSite(53.9, 178.4, 37.7), yaw: 56, pitch: -56, roll: -0.4 },
  { name: "SAMPLE_0003.jpg", ...onSite(57.6, 177.3, 39.1), yaw: 78, pitch: -60, roll: 0.2 },
  { name: "SAMPLE_0004.jpg", ...onSite(61.3, 176.9, 37.9), yaw: 101, pitch: -57, roll: -0.7 },
  { name: "SAMPLE_0005.jpg", ...onSite(64.8, 178.8, 39.3), yaw: 124, pitch: -60, roll: 0.3 },
  { name: "SAMPLE_0006.jpg", ...onSite(67.6, 181.6, 38.4), yaw: 147, pitch: -59, roll: -0.2 },
];

/** Its right, down and forward. */
export function axesOf(shot: (typeof SAMPLE_SHOTS)[number]): Triple[] {
  const [yaw, pitch, roll] = [shot.yaw, shot.pitch, shot.roll].map((angle) => angle * RADIANS_PER_DEGREE) as Triple;
  const forward: Triple = [Math.sin(yaw) * Math.cos(pitch), Math.cos(yaw) * Math.cos(pitch), Math.sin(pitch)];
  const level: Triple = [Math.cos(yaw), -Math.sin(yaw), 0];
  const right = along(along([0, 0, 0], level, Math.cos(roll)), cross(forward, level), Math.sin(roll));
  return [right, cross(forward, right), forward];
}

function poseRowOf(shot: (typeof SAMPLE_SHOTS)[number]) {
  const [right, down, forward] = axesOf(shot) as [Triple, Triple, Triple];
  const inDegrees = (angle: number) => (angle / RADIANS_PER_DEGREE).toFixed(5);
  const { width, height, sigma, ...terms } = SAMPLE_LENS;
  return {
    Photo: shot.name,
    Northing: shot.north.toFixed(3),
    Easting: shot.east.toFixed(3),
    Elevation: shot.height.toFixed(3),
    Omega: inDegrees(Math.atan2(forward[1], -forward[2])),
    Phi: inDegrees(Math.asin(-forward[0])),
    Kappa: inDegrees(Math.atan2(down[0], right[0])),
    "Sigma plan": 0.005,
    "Sigma height": 0.008,
    "Sigma angle": 0.02,
    "Scene distance": 18,
    "Image width": width,
    "Image height": height,
    ...terms,
    "Sigma lens": sigma,
  };
}

const textOf = (lines: string[]) => `\uFEFF${lines.join("\r\n")}\r\n`;

/** The name of the task and of its folder, the table of its poses, and the targets as a point file. */
export function samplePhotos(language: keyof typeof WORDS) {
  const [words, { epsg, header, source }] = [WORDS[language], sampleSite(language)];
  const rows = SAMPLE_SHOTS.map(poseRowOf);
  const poses = [`# EPSG:${epsg}`, Object.keys(rows[0]!).join(","), ...rows.map((row) => Object.values(row).join(","))];
  const targets = SAMPLE_TARGETS.map(({ name, north, east, height }) =>
    [name, ...[north, east, height].map((value) => value.toFixed(3)), words.code, source].join(","),
  );
  return {
    name: words.task,
    poses: { name: words.poses, text: textOf(poses) },
    targets: { name: words.targets, text: textOf([header, ...targets]) },
  };
}
