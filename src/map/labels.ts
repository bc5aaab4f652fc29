import type { Feature, FeatureCollection, Point } from "geojson";
import type { View } from "./camera.ts";
import { fewVertices, type PointSet, positionOf } from "./drawn-points.ts";
import { boundsFromMap, type Frame } from "./frame.ts";

/** With more points in view there is no room between them for a label. */
const MOST_LABELLED = 4000;

function labelAt({ index, labelOf }: PointSet, frame: Frame, vertex: number): Feature<Point> {
  const geometry: Point = { type: "Point", coordinates: positionOf(frame, index, vertex) };
  return { type: "Feature", geometry, properties: { label: labelOf?.(vertex) ?? "" } };
}

/** In the order in which they claim room: the top layer first, then by row. */
export function labelsInView(sets: PointSet[], frame: Frame, view: View): FeatureCollection {
  const bounds = boundsFromMap(frame, view.bounds);
  const features = sets.toReversed().flatMap((set) => {
    const { index, shown } = set;
    if (!set.labelOf || (!shown && index.estimateWithin(bounds) > MOST_LABELLED * 8)) return [];
    const vertices = index.within(bounds).filter((vertex) => shown?.[vertex] !== 0);
    if (vertices.length > MOST_LABELLED) return [];
    const picked = pickedVertex(set);
    return vertices
      .sort((a, b) => a - b)
      .map((vertex) => labelAt(vertex === picked ? { ...set, labelOf: undefined } : set, frame, vertex));
  });
  return { type: "FeatureCollection", features };
}

function pickedVertex({ index, selected }: PointSet): number | undefined {
  const vertices = selected && fewVertices(index, selected);
  return vertices?.length === 1 ? vertices[0] : undefined;
}

/** A lone selected point is labelled however crowded it is, or a neighbour's label would pass for its own. */
export function pickedLabel(sets: PointSet[], frame: Frame): FeatureCollection {
  const features = sets.flatMap((set) => {
    const vertex = pickedVertex(set);
    return vertex === undefined ? [] : labelAt(set, frame, vertex);
  });
  return { type: "FeatureCollection", features };
}
