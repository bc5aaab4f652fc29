import { createTransform } from "#core/geodesy/transform.ts";
import type { Spot } from "#core/survey/arcs.ts";
import { paintContent } from "#src/map/bulk/paint-content.ts";
import type { Content } from "#src/state/contents.ts";
import type { PlanOrder } from "./plan/draw-plan.ts";
import { layoutOf } from "./plan/layout.ts";
import { projectionOf } from "./plan/placing.ts";

/** 200 to the inch, and fewer on a sheet so large that a canvas would not hold them. */
const [PIXELS_PER_MILLIMETRE, MOST_PIXELS] = [8, 5000];
const NOWHERE = { east: NaN, north: NaN };

/** Rasters, clouds and dense surfaces as one picture of the sheet's map. Undefined where none reaches it. */
export async function backdropOf({ paper, placing }: Pick<PlanOrder, "paper" | "placing">, contents: Content[]) {
  const { map: box } = layoutOf(paper);
  const [left, top, across, down] = [box[0], box[1], box[2] - box[0], box[3] - box[1]];
  const rate = Math.min(PIXELS_PER_MILLIMETRE, MOST_PIXELS / Math.max(across, down));
  const [width, height] = [across, down].map((length) => Math.round(length * rate)) as [number, number];
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const [context, projection] = [canvas.getContext("2d", { willReadFrequently: true })!, projectionOf(placing, box)];
  context.fillStyle = "#fff";
  context.fillRect(0, 0, width, height);
  let count = 0;
  for (const content of contents) {
    const system = content.origin.system ?? placing.system;
    const [there, back] = [createTransform(system, placing.system), createTransform(placing.system, system)];
    function pixelOf(spot: Spot): [number, number] {
      const { east, north } = there.point({ ...spot, height: null }) ?? NOWHERE;
      const [x, y] = projection.toPaper(east, north);
      return [((x - left) * width) / across, ((y - top) * height) / down];
    }
    const centre = back.point({ ...placing.centre, height: null }) ?? NOWHERE;
    count += await paintContent({ context, box: [0, 0, width, height], pixelOf }, centre, content);
  }
  return count > 0 ? canvas.toDataURL("image/jpeg", 0.9) : undefined;
}
