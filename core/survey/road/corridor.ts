import type { Tin } from "#core/survey/surface/tin.ts";
import type { Levelled } from "#core/survey/surface/triangulate.ts";
import type { Design } from "./design.ts";
import { beside, piecesOf, poseAlong } from "./element.ts";
import { elevationAt } from "./profile.ts";
import { sectionAt } from "./sections.ts";

const MOST_STEPS = 20_000;

/** A road to look at in 3D: its centre line, with NaN where it has no height, and its surface out to the last part. */
export function corridorOf({ elements, length, profile, sections, blocked }: Design): {
  centre: Levelled[];
  tin: Tin | null;
} {
  const steps = elements.flatMap((element) => piecesOf(element, Math.max(2, length / MOST_STEPS), 0.02));
  const [centre, vertices, faces] = [[] as Levelled[], [] as Levelled[], [] as number[]];
  let before = 0;
  for (const along of blocked ? [] : [...steps.map((step) => step.along), length]) {
    const [pose, height] = [poseAlong(elements, along), elevationAt(profile, along) ?? NaN];
    centre.push({ north: pose.north, east: pose.east, height });
    const section = sections.isWhole && !Number.isNaN(height) ? sectionAt(sections, along) : null;
    const corners = section
      ? [
          ...section.left
            .slice(1)
            .map(({ out, rise }) => ({ out: -out, rise }))
            .reverse(),
          ...section.right,
        ]
      : [];
    for (const [nth, { out, rise }] of corners.entries()) {
      const at = vertices.push({ ...beside(pose, out), height: height + rise }) - 1;
      if (nth > 0 && corners.length === before)
        faces.push(at - 1 - before, at - before, at, at - 1 - before, at, at - 1);
    }
    before = corners.length;
  }
  const columnOf = (axis: keyof Levelled) => Float64Array.from(vertices, (vertex) => vertex[axis]);
  return {
    centre,
    tin:
      faces.length > 0
        ? {
            north: columnOf("north"),
            east: columnOf("east"),
            height: columnOf("height"),
            faces: Uint32Array.from(faces),
          }
        : null,
  };
}
