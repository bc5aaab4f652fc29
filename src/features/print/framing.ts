import { useEffect, useEffectEvent } from "react";
import type { Layer } from "#core/contract/schemas/layers.ts";
import { boundsOf, unionOf } from "#core/survey/feature-table.ts";
import type { Bounds } from "#core/survey/features.ts";
import { usualScales } from "#core/survey/paper.ts";
import type { PlanSettings } from "#machines/print/print-machine.ts";
import { workspaceCamera as camera } from "#src/map/camera.ts";
import { boundsFromMap, type Frame } from "#src/map/frame.ts";
import { isOnEarth } from "#src/state/map-focus.ts";
import { type Box, cornersOf } from "./plan/layout.ts";
import { projectionOf } from "./plan/placing.ts";
import { carry, type Plan } from "./use-plan.ts";

/** Paper that is left around the data, for its labels. */
const SPARE_MM = 12;
const TYPING_MS = 500;

function extentOf(layers: Layer[]): Bounds | null {
  return unionOf(layers.map(({ version }) => (isOnEarth(version) ? version.footprint : version.bounds)));
}

/** Bounds in the coordinates of the map's data, as they lie on the paper. */
function onPaper({ placing, drawnIn, box }: Plan, bounds: Bounds | null): Box | null {
  const projection = projectionOf(placing, box);
  const spots = (bounds ? cornersOf(bounds) : [])
    .flatMap(([east, north]) => carry(drawnIn, placing.system, { east, north }) ?? [])
    .map(({ east, north }) => projection.toPaper(east, north));
  return boundsOf({ east: spots.map(([x]) => x), north: spots.map(([, y]) => y) });
}

/** The largest usual scale at which what now takes so many millimetres fits the frame. */
function scaleFor({ placing, box }: Plan, width: number, height: number): string {
  const excess = Math.max(width / (box[2] - box[0] - SPARE_MM), height / (box[3] - box[1] - SPARE_MM));
  const usual = usualScales(placing.system.unit !== "metre");
  // A lone point has no size to go by.
  return `1:${excess < 1e-6 ? placing.scale : (usual.find((each) => each >= placing.scale * excess) ?? usual.at(-1))}`;
}

/** The centre and scale that take in all of the layers. */
export function aroundLayers(plan: Plan, layers: Layer[]): Partial<PlanSettings> {
  const { placing, typedIn, box } = plan;
  const taken = onPaper(plan, extentOf(layers));
  if (!taken) return {};
  const [left, top, right, bottom] = taken;
  const middle = projectionOf(placing, box).toGrid([(left + right) / 2, (top + bottom) / 2]);
  const centre = carry(placing.system, typedIn, middle);
  const places = typedIn.kind === "geographic" ? 7 : 2;
  return {
    scale: scaleFor(plan, right - left, bottom - top),
    centre: centre ? `${centre.north.toFixed(places)} ${centre.east.toFixed(places)}` : "",
  };
}

/** The scale that takes in the data that is in view, about the frame's present centre. */
export function aroundView(plan: Plan, layers: Layer[], frame: Frame): Partial<PlanSettings> {
  const [extent, view] = [extentOf(layers), boundsFromMap(frame, camera.boundsOf(camera.visibleBox()))];
  const seen = extent?.map((edge, i) => (i < 2 ? Math.max : Math.min)(edge, view[i]!)) as Bounds | undefined;
  const taken = seen && seen[0] <= seen[2] && seen[1] <= seen[3] && onPaper(plan, seen);
  if (!taken) return {};
  const [width, height] = [0, 1].map((axis) => {
    const middle = (plan.box[axis]! + plan.box[axis + 2]!) / 2;
    return 2 * Math.max(middle - taken[axis]!, taken[axis + 2]! - middle);
  });
  return { scale: scaleFor(plan, width!, height!) };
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
