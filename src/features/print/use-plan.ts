import { useMemo, useSyncExternalStore } from "react";
import { useStore } from "zustand";
import { localGrid, WGS84 } from "#core/geodesy/known-systems.ts";
import { wrapDegrees } from "#core/geodesy/projection.ts";
import type { CoordinateSystem } from "#core/geodesy/system.ts";
import { createTransform } from "#core/geodesy/transform.ts";
import type { Spot } from "#core/survey/arcs.ts";
import { readScale, usualScales } from "#core/survey/paper.ts";
import { readTypedPosition } from "#core/survey/typed-position.ts";
import type { PlanSettings } from "#machines/print/print-machine.ts";
import { type PixelBox, type View, workspaceCamera as camera } from "#src/map/camera.ts";
import { fromMap, metresPerPixel, type Pair, toMap } from "#src/map/frame.ts";
import { type Sheet, useSheet } from "#src/map/use-sheet.ts";
import { usePlanSettings } from "#src/state/printing.ts";
import { type Box, cornersOf, layoutOf } from "./plan/layout.ts";
import { gridFor, type Placing, projectionOf } from "./plan/placing.ts";

export interface Plan {
  placing: Placing;
  /** Why it is in a UTM zone, where it is. */
  reason: "degrees" | "distorted" | null;
  /** What the user's coordinates mean, and those of the map's data. */
  typedIn: CoordinateSystem;
  drawnIn: CoordinateSystem;
  /** The map's part of the paper. */
  box: Box;
  /** On the map's plane. Empty for a sheet so large that its corners leave the grid. */
  corners: Pair[];
  /** The scale at which the frame would just fit the visible part of the map. */
  fillingScale: number;
  faults: { scale: boolean; centre: boolean };
}

/** The part of the visible map that a frame may take. */
const FILL = 0.92;

export const carry = (from: CoordinateSystem, to: CoordinateSystem, spot: Spot): Spot | null =>
  createTransform(from, to).point({ ...spot, height: null });

function planOf(settings: PlanSettings, { frame, ruler }: Sheet, view: View, visible: PixelBox): Plan | null {
  const typedIn = ruler.system ?? (ruler.geographic ? WGS84 : localGrid("", settings.unit));
  const drawnIn = frame.kind === "earth" ? WGS84 : typedIn;
  const { left, top, right, bottom } = visible;
  const [east, north] = fromMap(frame, camera.unproject([(left + right) / 2, (top + bottom) / 2]));
  const middle = { north, east: frame.kind === "earth" ? wrapDegrees(east) : east };

  const written = readTypedPosition(settings.centre);
  const typed = written && carry(typedIn, drawnIn, written);
  const place = typed ?? middle;
  const { system, reason } = typedIn.kind === "local" ? { system: typedIn, reason: null } : gridFor(typedIn, place);
  const centre = typed ? carry(typedIn, system, written) : carry(drawnIn, system, middle);
  if (!centre) return null;

  const box = layoutOf(settings).map;
  // The map takes a layer with no unit as metres.
  const unit = ruler.system || ruler.geographic || settings.unit === "metre" ? 1 : 0.3048;
  const millimetres = 1000 * unit * FILL * metresPerPixel(frame, view.zoom, view.centre[1]);
  const fillingScale = millimetres * Math.min((right - left) / (box[2] - box[0]), (bottom - top) / (box[3] - box[1]));
  const usual = usualScales(system.unit !== "metre");
  const chosen = readScale(settings.scale);
  const scale = chosen ?? usual.findLast((each) => each <= fillingScale) ?? usual[0]!;

  const placing = { system, centre, scale, rotation: Math.round(view.bearing) };
  const projection = projectionOf(placing, box);
  const corners = cornersOf(box).flatMap((corner) => carry(system, drawnIn, projection.toGrid(corner)) ?? []);
  const nearView = (each: Spot) => (frame.kind === "earth" ? east + wrapDegrees(each.east - middle.east) : each.east);
  return {
    placing,
    reason,
    typedIn,
    drawnIn,
    box,
    corners: corners.length === 4 ? corners.map((corner) => toMap(frame, [nearView(corner), corner.north])) : [],
    fillingScale,
    faults: { scale: settings.scale.trim() !== "" && !chosen, centre: settings.centre.trim() !== "" && !typed },
  };
}

/** Docks change the visible part without moving the map. */
function watchStage(notify: () => void): () => void {
  const observer = new ResizeObserver(notify);
  observer.observe(document.querySelector("[data-stage]")!);
  return () => observer.disconnect();
}

/** What would print now. Null while the map has no view, or one that no grid covers. */
export function usePlan(pace: "live" | "settled"): Plan | null {
  const [settings, sheet] = [usePlanSettings(), useSheet()];
  const view = useStore(camera.state, (state) => state[pace]);
  const visible = useSyncExternalStore(watchStage, () => JSON.stringify(camera.visibleBox()));
  return useMemo(
    () => view && planOf(settings, sheet, view, JSON.parse(visible) as PixelBox),
    [settings, sheet, view, visible],
  );
}
