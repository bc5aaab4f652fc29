import type { Feature, FeatureCollection, Point } from "geojson";
import { useEffect, useMemo, useState } from "react";
import { Layer, Source, useMap } from "react-map-gl/maplibre";
import type { View } from "./camera.ts";
import { type PointSet, positionOf } from "./drawn-points.ts";
import { boundsFromMap, type Frame } from "./frame.ts";
import { LABEL_FONT, usePalette } from "./palette.ts";
import { SLOTS } from "./slots.ts";

/** With more points in view there is no room between them for a label. */
const MOST_LABELLED = 4000;
const OBSTACLE = "dot-obstacle";
const OBSTACLE_PIXELS = 5;

function labelled(sets: Pick<PointSet, "index" | "shown" | "labelOf">[], frame: Frame, view: View): FeatureCollection {
  const bounds = boundsFromMap(frame, view.bounds);
  const features = sets.toReversed().flatMap(({ index, shown, labelOf }) => {
    if (!labelOf || (!shown && index.estimateWithin(bounds) > MOST_LABELLED * 8)) return [];
    const vertices = index.within(bounds).filter((vertex) => shown?.[vertex] !== 0);
    if (vertices.length > MOST_LABELLED) return [];
    return vertices
      .sort((a, b) => a - b)
      .map((vertex): Feature<Point> => ({
        type: "Feature",
        geometry: { type: "Point", coordinates: positionOf(frame, index, vertex) },
        properties: { label: labelOf(vertex) },
      }));
  });
  return { type: "FeatureCollection", features };
}

/** A label takes a free side of its point, and is left out where it would cover a point or another label. */
export function PointLabels({ sets, frame, view }: { sets: PointSet[]; frame: Frame; view: View }) {
  const { ink, halo } = usePalette();
  const map = useMap().current;
  const [ready, setReady] = useState(false);
  const data = useMemo(() => labelled(sets, frame, view), [sets, frame, view]);

  useEffect(() => {
    if (!map) return;
    const blank = { width: OBSTACLE_PIXELS, height: OBSTACLE_PIXELS, data: new Uint8Array(OBSTACLE_PIXELS ** 2 * 4) };
    if (!map.hasImage(OBSTACLE)) map.addImage(OBSTACLE, blank);
    void document.fonts.load(`12px "${LABEL_FONT[0]}"`, "AЯ").finally(() => setReady(true));
  }, [map]);

  return (
    ready && (
      <Source id="labels" type="geojson" data={data} maxzoom={24}>
        <Layer
          id="labels"
          type="symbol"
          beforeId={SLOTS.labels}
          layout={{
            "text-field": ["get", "label"],
            "text-font": LABEL_FONT,
            "text-size": 12,
            "text-variable-anchor": ["left", "right", "bottom", "top"],
            "text-radial-offset": 0.55,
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
          beforeId={SLOTS.labels}
          layout={{ "icon-image": OBSTACLE, "icon-allow-overlap": true, "icon-padding": 0 }}
        />
      </Source>
    )
  );
}
