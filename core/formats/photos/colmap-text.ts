import { Refusal } from "#core/geodesy/refusal.ts";
import type { Triple } from "#core/survey/bulk/manifest.ts";
import type { Pixel } from "#core/survey/photos/camera.ts";
import type { Lens } from "#core/survey/photos/task.ts";
import { plainLens, soundLens } from "./lens.ts";
import { ASSUMED } from "./poses.ts";
import { ofQuaternion, poseOf } from "./rotation.ts";

// COLMAP's text model, in our conventions. Its (0, 0) is the top left pixel's corner, half a pixel from ours.

export interface ColmapImage {
  id: number;
  name: string;
  cameraId: number;
  position: Triple;
  /** Row by row, from the camera's axes to the model's. */
  rotation: number[];
  /** Only those key points that belong to a tie point. */
  sightings: () => { pixel: Pixel; pointId: number }[];
}

export interface ColmapPoint {
  position: Triple;
  colour: Triple;
  /** In pixels. */
  error: number;
  imageIds: number[];
}

const PARAMETERS: Record<string, string> = {
  SIMPLE_PINHOLE: "fx cx cy",
  PINHOLE: "fx fy cx cy",
  SIMPLE_RADIAL: "fx cx cy k1",
  RADIAL: "fx cx cy k1 k2",
  OPENCV: "fx fy cx cy k1 k2 p1 p2",
  FULL_OPENCV: "fx fy cx cy k1 k2 p1 p2 k3 k4 k5 k6",
};

const wordsOf = (line: string) => line.trim().split(/\s+/);
const isBlank = (line: string) => /^\s*(?:#|$)/.test(line);
const linesOf = (text: string) => text.split(/\r\n?|\n/);
const badLine = (file: string, at: number) => new Refusal("poses.badLine", { file }, at + 1);

export function readColmapCameras(text: string): Map<number, Lens> {
  const lenses = new Map<number, Lens>();
  for (const [at, line] of linesOf(text).entries()) {
    if (isBlank(line)) continue;
    const [id, model = "", width, height, ...values] = wordsOf(line);
    if (!/^[A-Z_]+$/.test(model)) throw badLine("cameras.txt", at);
    const names = PARAMETERS[model]?.split(" ");
    const { k4, k5, k6, ...terms } = Object.fromEntries((names ?? []).map((name, nth) => [name, Number(values[nth])]));
    if (!names || k4 || k5 || k6) throw new Refusal("poses.lensModel", { model: model.slice(0, 40) });
    const plain = plainLens({ width: Number(width), height: Number(height) }, terms.fx!, ASSUMED.adjustedLens);
    const lens = soundLens({ ...plain, ...terms, cx: terms.cx! - 0.5, cy: terms.cy! - 0.5 });
    if (!lens || values.length !== names.length) throw badLine("cameras.txt", at);
    lenses.set(Number(id), lens);
  }
  return lenses;
}

function sightingsIn(line: string): ReturnType<ColmapImage["sightings"]> {
  const [numbers, found] = [wordsOf(line).map(Number), [] as ReturnType<ColmapImage["sightings"]>];
  for (let at = 0; at + 2 < numbers.length; at += 3) {
    if (numbers[at + 2]! >= 0)
      found.push({ pixel: [numbers[at]! - 0.5, numbers[at + 1]! - 0.5], pointId: numbers[at + 2]! });
  }
  return found;
}

export function readColmapImages(text: string): ColmapImage[] {
  const [lines, images] = [linesOf(text), [] as ColmapImage[]];
  for (let at = 0; at < lines.length; at++) {
    if (isBlank(lines[at]!)) continue;
    const words = wordsOf(lines[at]!);
    const [numbers, name] = [words.slice(0, 9).map(Number), words.slice(9).join(" ")];
    const quaternion = numbers.slice(1, 5);
    if (!name || !numbers.every(Number.isFinite) || Math.abs(Math.hypot(...quaternion) - 1) > 0.01)
      throw badLine("images.txt", at);
    // The line of key points may be empty, and an editor may then have dropped it.
    const keyPoints = /[a-df-z]/i.test(lines[at + 1] ?? "x") ? "" : lines[++at]!;
    const pose = poseOf(ofQuaternion(quaternion), numbers.slice(5, 8) as Triple);
    images.push({ id: numbers[0]!, name, cameraId: numbers[8]!, ...pose, sightings: () => sightingsIn(keyPoints) });
  }
  return images;
}

export function readColmapPoints(text: string): Map<number, ColmapPoint> {
  const points = new Map<number, ColmapPoint>();
  for (const [at, line] of linesOf(text).entries()) {
    if (isBlank(line)) continue;
    const numbers = wordsOf(line).map(Number);
    if (numbers.length < 8 || !numbers.every(Number.isFinite)) throw badLine("points3D.txt", at);
    const [position, colour] = [numbers.slice(1, 4) as Triple, numbers.slice(4, 7) as Triple];
    const imageIds = numbers.slice(8).filter((_, nth) => nth % 2 === 0);
    points.set(numbers[0]!, { position, colour, error: numbers[7]!, imageIds });
  }
  return points;
}
