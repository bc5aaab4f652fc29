import { useEffect, useEffectEvent } from "react";
import type { Layer } from "#core/contract/schemas/layers.ts";
import { boundsOf, unionOf } from "#core/survey/feature-table.ts";
import { usualScales } from "#core/survey/paper.ts";
import type { PlanSettings } from "#machines/print/print-machine.ts";
import { workspaceCamera as camera } from "#src/map/camera.ts";
import { isOnEarth } from "#src/state/map-focus.ts";
import { cornersOf } from "./plan/layout.ts";
import { projectionOf } from "./plan/placing.ts";
import { carry, type Plan } from "./use-plan.ts";

/** Paper that is left around the data, for its labels. */
const SPARE_MM = 12;
const TYPING_MS = 500;

/** The centre and the largest usual scale that take in all of the layers. */
export function aroundLayers({ placing, typedIn, drawnIn, box }: Plan, layers: Layer[]): Partial<PlanSettings> {
  const bounds = unionOf(layers.map(({ version }) => (isOnEarth(version) ? version.footprint : version.bounds)));
  if (!bounds) return {};
  const projection = projectionOf(placing, box);
  const spots = cornersOf(bounds)
    .flatMap(([east, north]) => carry(drawnIn, placing.system, { east, north }) ?? [])
    .map(({ east, north }) => projection.toPaper(east, north));
  const onPaper = boundsOf({ east: spots.map(([x]) => x), north: spots.map(([, y]) => y) });
  if (!onPaper) return {};
  const [left, top, right, bottom] = onPaper;
  const centre = carry(placing.system, typedIn, projection.toGrid([(left + right) / 2, (top + bottom) / 2]));
  const excess = Math.max((right - left) / (box[2] - box[0] - SPARE_MM), (bottom - top) / (box[3] - box[1] - SPARE_MM));
  const usual = usualScales(placing.system.unit !== "metre");
  const scale = usual.find((each) => each >= placing.scale * excess) ?? usual.at(-1);
  const places = typedIn.kind === "geographic" ? 7 : 2;
  return {
    scale: `1:${scale}`,
    centre: centre ? `${centre.north.toFixed(places)} ${centre.east.toFixed(places)}` : "",
  };
}

/** After a change of paper, scale or centre, brings the whole frame into view. */
export function useFrameInView(plan: Plan | null, { size, upright, scale, centre, unit }: PlanSettings): void {
  const show = useEffectEvent(() => {
    if (!plan || plan.faults.scale || plan.faults.centre) return;
    const bounds = boundsOf({ east: plan.corners.map(([x]) => x), north: plan.corners.map(([, y]) => y) });
    if (centre.trim() && bounds) camera.fit(bounds, 24);
    else if (scale.trim()) camera.zoomBy(Math.log2(plan.fillingScale / plan.placing.scale));
  });
  useEffect(() => {
    const timer = setTimeout(show, TYPING_MS);
    return () => clearTimeout(timer);
  }, [size, upright, scale, centre, unit]);
}
