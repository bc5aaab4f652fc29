import { z } from "zod";
import { checkJsonDepth } from "#core/formats/json-depth.ts";
import { Refusal } from "#core/geodesy/refusal.ts";
import type { Lens } from "#core/survey/photos/task.ts";
import { plainLens, soundLens } from "./lens.ts";
import { ASSUMED } from "./poses.ts";

const term = z.number().default(0);

export const openSfmCamera = z.object({
  projection_type: z.string().default("perspective"),
  width: z.number(),
  height: z.number(),
  focal: z.number().optional(),
  focal_x: z.number().optional(),
  focal_y: z.number().optional(),
  c_x: term,
  c_y: term,
  k1: term,
  k2: term,
  k3: term,
  p1: term,
  p2: term,
});

const MODELS = ["perspective", "brown", "radial", "simple_radial"];

/** OpenSfM counts lengths in the photo's longer side, from its middle. */
export function lensOfOpenSfm(camera: z.infer<typeof openSfmCamera>): Lens | null {
  const { projection_type: model, width, height, focal, k1, k2, k3, p1, p2 } = camera;
  if (!MODELS.includes(model)) throw new Refusal("poses.lensModel", { model: model.slice(0, 40) });
  const side = Math.max(width, height);
  const plain = plainLens({ width, height }, (camera.focal_x ?? focal ?? NaN) * side, ASSUMED.adjustedLens);
  const [cx, cy] = [plain.cx + camera.c_x * side, plain.cy + camera.c_y * side];
  return soundLens({ ...plain, fy: camera.focal_y ? camera.focal_y * side : plain.fx, cx, cy, k1, k2, k3, p1, p2 });
}

export function parsedJson<Shape extends z.ZodType>(shape: Shape, text: string, file: string): z.infer<Shape> {
  checkJsonDepth(text);
  try {
    return shape.parse(JSON.parse(text));
  } catch {
    throw new Refusal("poses.notPoses", { file });
  }
}
