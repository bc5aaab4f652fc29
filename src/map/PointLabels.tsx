import { useEffect, useMemo, useState } from "react";
import { Layer, Source, useMap } from "react-map-gl/maplibre";
import type { Camera, View } from "./camera.ts";
import type { PointSet } from "./drawn-points.ts";
import type { Frame } from "./frame.ts";
import { labelsInView, pickedLabel, shapeLabelsInView } from "./labels.ts";
import { LABEL_FONT, usePalette } from "./palette.ts";
import { BOX_PIXELS } from "./review/pixels.ts";
import { SLOTS } from "./slots.ts";

const OBSTACLE = "dot-obstacle";
const OBSTACLE_PIXELS = 5;

interface Props {
  camera: Camera;
  sets: PointSet[];
  frame: Frame;
  view: View;
}

/** A label takes a free side of its point, and is left out where it would cover a point or another label. */
export function PointLabels({ camera, sets, frame, view }: Props) {
  const { ink, halo, accent } = usePalette();
  const map = useMap().current;
  const [ready, setReady] = useState(false);
  const data = useMemo(() => labelsInView(sets, frame, view), [sets, frame, view]);
  const ofShapes = useMemo(() => {
    const [{ left, top, right, bottom }, [x, y]] = [camera.visibleBox(), camera.project(view.centre)];
    return shapeLabelsInView(sets, frame, view, { left: left - x, top: top - y, right: right - x, bottom: bottom - y });
  }, [camera, sets, frame, view]);
  const picked = useMemo(() => pickedLabel(sets, frame), [sets, frame]);

  useEffect(() => {
    if (!map) return;
    const blank = { width: OBSTACLE_PIXELS, height: OBSTACLE_PIXELS, data: new Uint8Array(OBSTACLE_PIXELS ** 2 * 4) };
    if (!map.hasImage(OBSTACLE)) map.addImage(OBSTACLE, blank);
    void document.fonts.load(`12px "${LABEL_FONT[0]}"`, "AЯ").finally(() => setReady(true));
  }, [map]);

  return (
    ready && (
      <>
        <Source id="shape-labels" type="geojson" data={ofShapes} maxzoom={24}>
          <Layer
            id="shape-labels"
            type="symbol"
            beforeId={SLOTS.labels}
            layout={{
              "text-field": ["get", "label"],
              "text-font": LABEL_FONT,
              "text-size": 12,
              "text-anchor": ["get", "anchor"],
              "text-rotate": ["get", "turn"],
              "text-max-width": 14,
              "symbol-z-order": "source",
            }}
            paint={{ "text-color": ink, "text-halo-color": halo, "text-halo-width": 1.25 }}
          />
        </Source>
        <Source id="labels" type="geojson" data={data} maxzoom={24}>
          <Layer
            id="labels"
            type="symbol"
            // A review's arrows would strike through names that lay under them.
            beforeId={sets.some(({ isBoxed }) => isBoxed) ? SLOTS.overMarks : SLOTS.labels}
            layout={{
              "text-field": ["get", "label"],
              "text-font": LABEL_FONT,
              "text-size": 12,
              "text-variable-anchor": ["left", "right", "bottom", "top"],
              "text-radial-offset": ["get", "offset"],
              "text-justify": "auto",
              "text-max-width": 20,
              "text-padding": 1,
              "symbol-z-order": "source",
            }}
            paint={{ "text-color": ink, "text-halo-color": halo, "text-halo-width": 1.25 }}
          />
          <Layer
            id="label-obstacles"
            type="symbol"
            // What lies higher claims its room first.
            beforeId={SLOTS.top}
            layout={{
              "icon-image": OBSTACLE,
              "icon-size": ["case", ["get", "boxed"], BOX_PIXELS / OBSTACLE_PIXELS, 1],
              "icon-allow-overlap": true,
              "icon-padding": 0,
            }}
          />
        </Source>
        <Source id="picked-label" type="geojson" data={picked} maxzoom={24}>
          <Layer
            id="picked-label"
            type="symbol"
            beforeId={SLOTS.top}
            layout={{
              "text-field": ["get", "label"],
              "text-font": LABEL_FONT,
              "text-size": 13,
              "text-anchor": "bottom",
              "text-radial-offset": ["+", ["get", "offset"], 0.25],
              "text-max-width": 20,
              "text-allow-overlap": true,
            }}
            paint={{ "text-color": accent, "text-halo-color": halo, "text-halo-width": 2 }}
          />
        </Source>
      </>
    )
  );
}
