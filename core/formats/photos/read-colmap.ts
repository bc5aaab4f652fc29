import { Refusal } from "#core/geodesy/refusal.ts";
import { along, dot } from "#core/survey/photos/camera.ts";
import { readColmapCameras, readColmapImages, readColmapPoints } from "./colmap-text.ts";
import { ASSUMED, checkCount, medianOf, type Poses } from "./poses.ts";

/** Of the scene's distance, since the model's unit may be anything: 2 cm at 100 m. */
const POSITION_SHARE = 2e-4;

export function readColmap(imagesText: string, camerasText: string, pointsText = ""): Poses {
  const [images, lenses] = [readColmapImages(imagesText), readColmapCameras(camerasText)];
  checkCount(images);
  const seen = new Map(images.map((image) => [image.id, { ...image, depths: [] as number[] }]));
  for (const point of readColmapPoints(pointsText).values()) {
    for (const { position, rotation: r, depths } of point.imageIds.flatMap((id) => seen.get(id) ?? []))
      depths.push(dot(along(point.position, position, -1), [r[2]!, r[5]!, r[8]!]));
  }
  const span = medianOf(images.map(({ position }) => Math.hypot(...along(position, images[0]!.position, -1))));
  const shots = images.map(({ id, name, cameraId, position, rotation }) => {
    if (!lenses.has(cameraId)) throw new Refusal("poses.cameraUnknown", { name });
    const depth = medianOf(seen.get(id)!.depths.filter((each) => each > 0)) || null;
    const plan = POSITION_SHARE * (depth ?? span);
    const sigma = { plan, height: plan, angle: ASSUMED.adjusted.angle };
    return { name, position, rotation, depth, sigma, lens: lenses.get(cameraId)! };
  });
  return { source: "colmap", system: undefined, north: "grid", shots, notes: [] };
}
