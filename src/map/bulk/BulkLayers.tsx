import { useMemo } from "react";
import { useStore } from "zustand";
import { WGS84 } from "#core/geodesy/known-systems.ts";
import { createTransform } from "#core/geodesy/transform.ts";
import type { Camera } from "#src/map/camera.ts";
import { type Frame, fromMap } from "#src/map/frame.ts";
import { pixelOf } from "#src/map/review/pixels.ts";
import { type Easel, Painted, type Painter } from "#src/map/shapes/Painted.tsx";
import { SLOTS } from "#src/map/slots.ts";
import type { Content } from "#src/state/contents.ts";
import { placerOnMap } from "#src/state/map-review.ts";
import type { Sheet } from "#src/ui/bulk/paint-raster.ts";
import { paintContent } from "./paint-content.ts";

/** Each on a canvas of its own, since the map's may be wanted for a newer view while tiles are still on their way. */
async function paintedApart(easel: Easel, content: Content) {
  const { system } = content.origin;
  const { canvas: shared } = easel.context;
  const canvas = Object.assign(document.createElement("canvas"), { width: shared.width, height: shared.height });
  const [context, place] = [canvas.getContext("2d", { willReadFrequently: true })!, placerOnMap(system)];
  context.setTransform(easel.context.getTransform());
  const sheet: Sheet = {
    context,
    box: easel.screen.box,
    pixelOf: (spot) => pixelOf(easel, place(spot) ?? { north: NaN, east: NaN }),
  };
  const [east, north] = fromMap(easel.frame, easel.view.centre);
  const centre = (easel.frame.kind === "earth" &&
    createTransform(WGS84, system!).point({ north, east, height: null })) || { north, east };
  return { canvas, count: await paintContent(sheet, centre, content) };
}

function painterOf(contents: Content[], onFailure: (error: unknown) => void): Painter {
  return function* (easel) {
    let count = 0;
    for (const content of contents) {
      const painted: Awaited<ReturnType<typeof paintedApart>>[] = [];
      yield paintedApart(easel, content).then((own) => painted.push(own), onFailure);
      if (!painted[0]?.count) continue;
      easel.context.save();
      easel.context.resetTransform();
      easel.context.drawImage(painted[0].canvas, 0, 0);
      easel.context.restore();
      count += painted[0].count;
    }
    return count;
  };
}

interface Props {
  camera: Camera;
  frame: Frame;
  /** Rasters, clouds and dense surfaces, bottom first. */
  contents: Content[];
  onFailure: (error: unknown) => void;
}

/** They lie over the basemap, and under the grid and every feature. */
export function BulkLayers({ camera, frame, contents, onFailure }: Props) {
  const view = useStore(camera.state, (state) => state.settled);
  const paint = useMemo(() => (contents.length > 0 ? painterOf(contents, onFailure) : null), [contents, onFailure]);
  return view && <Painted id="drawn-bulk" slot={SLOTS.grid} frame={frame} view={view} paint={paint} />;
}
