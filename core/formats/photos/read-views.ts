import { z } from "zod";
import { checkJsonDepth } from "#core/formats/json-depth.ts";
import { Refusal } from "#core/geodesy/refusal.ts";
import { triple } from "#core/survey/bulk/shapes.ts";
import { dot } from "#core/survey/photos/camera.ts";
import type { SharedSigma, Sighting } from "#core/survey/photos/intersect.ts";
import { lensSchema } from "#core/survey/photos/task.ts";

const [term, spread] = [z.number().default(0), z.number().min(0).default(0)];
const lens = lensSchema.extend({ k1: term, k2: term, k3: term, p1: term, p2: term, sigma: spread });

/** A mirror or a scaled matrix would give a point all the same. */
const rotation = z.tuple([triple, triple, triple]).refine(([a, b, c]) => {
  const across = [0, 1, 2].map((at) => a[(at + 1) % 3]! * b[(at + 2) % 3]! - a[(at + 2) % 3]! * b[(at + 1) % 3]!);
  return [dot(a, a) - 1, dot(b, b) - 1, dot(a, b), ...across.map((part, at) => part - c[at]!)].every(
    (miss) => Math.abs(miss) < 1e-3,
  );
});

const view = z.object({
  name: z.string().optional(),
  camera: lens.optional(),
  position: triple,
  rotation,
  pixel: z.tuple([z.number(), z.number()]),
  sigma: z.object({ plan: spread, height: spread, angle: spread }).prefault({}),
});
const views = z.object({
  camera: lens.optional(),
  views: z.array(view).max(200),
  sharedSigma: z.object({ plan: spread, height: spread }).prefault({}),
});

/** The marks of one point with their cameras, whose poses are exact unless they give sigmas. */
export function readViews(text: string, file: string): { sightings: Sighting[]; sharedSigma: SharedSigma } {
  const refusal = (field: string) => new Refusal("poses.notViews", { file, field });
  checkJsonDepth(text);
  let json: unknown;
  try {
    json = JSON.parse(text);
  } catch {
    throw refusal("JSON");
  }
  const { data, error } = views.safeParse(json);
  if (!data) throw refusal(error.issues[0]!.path.join(".") || "views");
  const sightings = data.views.map(({ name, camera = data.camera, pixel, position, sigma, ...own }, at) => {
    if (!camera) throw refusal("camera");
    const pose = { position, rotation: own.rotation.flat(), sigma, depth: null };
    return { camera: { name: name ?? `view ${at + 1}`, lens: camera, ...pose }, pixel };
  });
  return { sightings, sharedSigma: data.sharedSigma };
}
