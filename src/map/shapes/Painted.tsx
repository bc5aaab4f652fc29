import { useEffect, useRef, useState } from "react";
import { useMap } from "react-map-gl/maplibre";
import type { Screen } from "#core/survey/shapes/screen.ts";
import type { View } from "#src/map/camera.ts";
import { EARTH, type Frame } from "#src/map/frame.ts";
import { SLOTS } from "#src/map/slots.ts";
import { PictureLayer } from "./picture-layer.ts";
import { planeOf, screenOf } from "./shape-set.ts";

export interface Easel {
  /** In CSS pixels from the view's centre. */
  context: CanvasRenderingContext2D;
  screen: Screen;
  frame: Frame;
  view: View;
}

/** Yields wherever it can pause, or a promise to wait for, and returns how many features it drew. */
export type Painter = (easel: Easel) => Generator<Promise<unknown> | void, number>;

/** Painted beyond each edge, so that a pan finds lines waiting. */
const MARGIN_PIXELS = 128;
/** Lines are cut this far outside the picture, where the cut cannot be seen. */
const BLEED_PIXELS = 24;
const SLICE_MS = 25;

/** Unlike a timer, a message is not slowed when it is repeated or when the tab is hidden. */
function nextTask(): Promise<unknown> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resume) => {
    port1.onmessage = resume;
    port2.postMessage(null);
  }).finally(() => port1.close());
}

/** Within a pan, a picture serves until its edge comes near. */
function stillCovers(painted: View, view: View): boolean {
  if (painted.zoom !== view.zoom || painted.bearing !== view.bearing) return false;
  const [screen, place] = [screenOf(EARTH, painted, [0, 0, 0, 0]), planeOf(EARTH, view.centre)];
  return Math.max(Math.abs(screen.x(...place)), Math.abs(screen.y(...place))) < MARGIN_PIXELS * 0.75;
}

interface Props {
  /** Also names the map's `data-…` attribute, which says from outside how many features have reached the screen. */
  id: string;
  frame: Frame;
  view: View;
  paint: Painter | null;
  /** It lies under this. */
  slot?: string;
}

/**
 * Paints a view in slices of time, out of sight, and shows it when it is whole, so nothing blinks. A 2D canvas has
 * dashes, holes and any script's letters, and without a GPU it is many times quicker than triangles.
 */
export function Painted({ id, frame, view, paint, slot = SLOTS.footprints }: Props) {
  const map = useMap().current!.getMap();
  const [layer] = useState(() => new PictureLayer(id));
  const spare = useRef<HTMLCanvasElement>(undefined);
  const shown = useRef<{ paint: Painter; frame: Frame; view: View }>(undefined);

  useEffect(() => {
    map.addLayer(layer, slot);
    return () => {
      // The map may have gone first.
      if (map.style && map.getLayer(id)) map.removeLayer(id);
    };
  }, [map, layer, id, slot]);

  useEffect(() => () => layer.show(null), [layer, frame]);

  useEffect(() => {
    const report = (count: number) => map.getContainer().setAttribute(`data-${id}`, String(count));
    if (!paint) {
      layer.show(null);
      return report(0);
    }
    const last = shown.current;
    if (map.isMoving() && last?.paint === paint && last.frame === frame && stillCovers(last.view, view)) return;
    const own = map.getCanvas();
    const ratio = own.width / own.clientWidth;
    const margin = 2 * Math.round(MARGIN_PIXELS * ratio);
    const canvas = (spare.current ??= document.createElement("canvas"));
    [canvas.width, canvas.height] = [own.width + margin, own.height + margin];
    const [width, height] = [canvas.width / ratio, canvas.height / ratio];
    const context = canvas.getContext("2d", { willReadFrequently: true })!;
    context.setTransform(ratio, 0, 0, ratio, canvas.width / 2, canvas.height / 2);
    context.lineJoin = "round";
    const [right, bottom] = [width / 2 + BLEED_PIXELS, height / 2 + BLEED_PIXELS];
    const steps = paint({ context, screen: screenOf(frame, view, [-right, -bottom, right, bottom]), frame, view });

    const painted = { paint, frame, view };
    let wanted = true;
    async function run() {
      for (let since = performance.now(); wanted;) {
        const step = steps.next();
        if (step.done) {
          spare.current = layer.canvas;
          shown.current = painted;
          layer.show(step.value > 0 ? { canvas, view, width, height } : null);
          return report(step.value);
        }
        // Reading a pixel makes the canvas do the work that it has put off, so that the clock sees it.
        context.getImageData(0, 0, 1, 1);
        if (!step.value && performance.now() - since < SLICE_MS) continue;
        await (step.value ?? nextTask());
        since = performance.now();
      }
    }
    void run();
    return () => void (wanted = false);
  }, [map, layer, id, frame, view, paint]);

  return null;
}
