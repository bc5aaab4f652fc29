import { useThree } from "@react-three/fiber";
import { useCallback } from "react";
import type { Box3 } from "three";
import type { Columns } from "#core/geodesy/transform.ts";
import { pointSpacingOf, WORDS } from "#core/survey/bulk/cloud.ts";
import type { CloudManifest } from "#core/survey/bulk/manifest.ts";
import type { Content } from "#src/state/contents.ts";
import { type OpenPack, pointsOf } from "#src/state/packs.ts";
import { hiddenClassesOf, shadePoints } from "#src/ui/bulk/shading.ts";
import { dotMaterial, dotsOf } from "./dots.ts";
import { pickPoint } from "./picking.ts";
import { boxThrough, useStage } from "./stage.ts";
import type { Branch } from "./stream.ts";
import { Streamed } from "./Streamed.tsx";

const REACH_PIXELS = 6;
/** Of a dot, in CSS pixels. A node gives way before its points are further apart than the least. */
const [LEAST_DOT, LARGEST_DOT] = [2.2, 9];

export function Cloud({
  content: { layer, origin },
  pack,
  budget,
}: {
  content: Content;
  pack: OpenPack<CloudManifest>;
  budget: number;
}) {
  const [stage, read] = [useStage(), useThree((state) => state.get)];
  const { style, id: layerId } = layer;
  const grow = useCallback(() => {
    const [{ manifest }, { viewport, size }] = [pack, read()];
    const [carry, place] = [stage.carrierFrom(origin), stage.placerOf(origin)];
    const reach = 0.8 * pointSpacingOf(manifest) * size.height * viewport.dpr;
    const material = dotMaterial({
      reach,
      least: LEAST_DOT * viewport.dpr,
      most: LARGEST_DOT * viewport.dpr,
      opacity: style.opacity,
    });
    function branchOf(nth: number): Branch {
      const { span, spacing, children, box: own } = manifest.nodes[nth]!;
      const box = boxThrough(place, own);
      async function load() {
        const points = await pointsOf(pack, nth, hiddenClassesOf(style));
        const { east, north, height } = carry(points);
        const dots = dotsOf({ east, north, height }, shadePoints(points, manifest, style), stage.space.zero, material);
        return Object.assign(dots, { userData: { columns: { east, north, height }, box } });
      }
      return {
        box,
        error: spacing,
        adds: true,
        weight: span[1] / (4 * WORDS),
        children: () => children.map(branchOf),
        load,
      };
    }
    return { root: branchOf(0), pixels: 0.7 * LEAST_DOT, material };
  }, [pack, origin, style, stage, read]);

  return (
    <Streamed
      grow={grow}
      budget={budget}
      pick={(shown, aim) => {
        const nodes = shown.map(({ userData }) => userData as { columns: Columns; box: Box3 });
        const near = nodes.filter(({ box }) =>
          aim.ray.intersectsBox(box.clone().expandByScalar(0.02 * box.max.distanceTo(aim.ray.origin))),
        );
        const found = pickPoint(
          near.map(({ columns }) => columns),
          stage.space.zero,
          aim,
          REACH_PIXELS,
        );
        return found && { layerId, point: found.point, distance: found.distance };
      }}
    />
  );
}
