import { useEffect, useEffectEvent, useLayoutEffect, useRef } from "react";
import { useMap } from "react-map-gl/maplibre";
import { useStore } from "zustand";
import type { Place } from "#core/survey/crews/position.ts";
import type { Camera } from "#src/map/camera.ts";
import { EARTH } from "#src/map/frame.ts";
import { usePalette } from "#src/map/palette.ts";
import type { Easel } from "#src/map/shapes/Painted.tsx";
import { screenOf } from "#src/map/shapes/shape-set.ts";
import { type CrewPicture, MARK_PIXELS, paintCrews, pixelAt } from "./paint-crews.ts";

interface Props {
  camera: Camera;
  picture: CrewPicture;
  /** Takes places in the picture's lists. */
  onPick: (picked: { device?: number; record?: number }) => void;
}

/** On a canvas of its own over the map, so that devices move without the layers being drawn again. */
export function CrewMarks({ camera, picture, onPick }: Props) {
  const map = useMap().current!.getMap();
  const view = useStore(camera.state, (state) => state.live);
  const canvas = useRef<HTMLCanvasElement>(null);
  const easel = useRef<Easel>(null);
  const palette = usePalette();

  useLayoutEffect(() => {
    if (!view) return;
    const [own, { width, height, clientWidth, clientHeight }] = [canvas.current!, map.getCanvas()];
    if (own.width !== width || own.height !== height) Object.assign(own, { width, height });
    const context = own.getContext("2d", { willReadFrequently: true })!;
    context.reset();
    context.setTransform(width / clientWidth, 0, 0, width / clientWidth, width / 2, height / 2);
    context.lineJoin = "round";
    const [right, bottom] = [clientWidth / 2 + MARK_PIXELS, clientHeight / 2 + MARK_PIXELS];
    easel.current = { context, screen: screenOf(EARTH, view, [-right, -bottom, right, bottom]), frame: EARTH, view };
    paintCrews(easel.current, picture, palette);
  }, [map, view, picture, palette]);

  const pick = useEffectEvent(({ x, y }: { x: number; y: number }) => {
    const { clientWidth, clientHeight } = map.getCanvas();
    function nearest(places: (Place | undefined)[]): number | undefined {
      const distances = places.map((place) => {
        if (!place) return Infinity;
        const [ownX, ownY] = pixelAt(easel.current!, place);
        return Math.hypot(ownX + clientWidth / 2 - x, ownY + clientHeight / 2 - y);
      });
      const least = Math.min(...distances);
      return least <= MARK_PIXELS + 6 ? distances.indexOf(least) : undefined;
    }
    if (easel.current)
      onPick({ device: nearest(picture.devices.map(({ at }) => at)), record: nearest(picture.records) });
  });
  useEffect(() => {
    const clicks = map.on("click", ({ point }) => pick(point));
    return () => clicks.unsubscribe();
  }, [map]);

  return (
    <canvas
      ref={canvas}
      aria-hidden
      data-crew-positions={picture.devices.reduce((sum, { track }) => sum + track.length, 0)}
      style={{ position: "absolute", inset: 0, width: "100%", height: "100%", pointerEvents: "none" }}
    />
  );
}
