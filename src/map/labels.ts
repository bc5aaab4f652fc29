import type { Feature, FeatureCollection, Point } from "geojson";
import { labelPlaceOf } from "#core/survey/shapes/find.ts";
import { latitudeOf } from "#core/survey/shapes/screen.ts";
import { AREA, TEXT } from "#core/survey/shapes/shape-index.ts";
import type { PixelBox, View } from "./camera.ts";
import { fewVertices, type PointSet, positionOf } from "./drawn-points.ts";
import { boundsFromMap, type Frame, toMap } from "./frame.ts";
import { screenOf } from "./shapes/shape-set.ts";

/** With more points in view there is no room between them for a label. */
const MOST_LABELLED = 4000;

function labelAt({ index, labelOf, symbols, isBoxed }: PointSet, frame: Frame, vertex: number): Feature<Point> {
  const geometry: Point = { type: "Point", coordinates: positionOf(frame, index, vertex) };
  const boxed = isBoxed?.(vertex) ?? false;
  return {
    type: "Feature",
    geometry,
    properties: {
      label: labelOf?.(vertex) ?? "",
      offset: boxed ? 1.15 : symbols?.[vertex] ? 0.85 : 0.55,
      boxed,
    },
  };
}

/** In the order in which they claim room: the top layer first, then by row. */
export function labelsInView(sets: PointSet[], frame: Frame, view: View): FeatureCollection {
  const bounds = boundsFromMap(frame, view.bounds);
  const [west, south, east, north] = bounds;
  const features = sets.toReversed().flatMap((set) => {
    const { index, shown } = set;
    if (!set.labelOf) return [];
    const few = shown && fewVertices(index, shown);
    if (!few && index.estimateWithin(bounds) > MOST_LABELLED * 8) return [];
    const inView = (at: number) =>
      index.east(at) >= west && index.east(at) <= east && index.north(at) >= south && index.north(at) <= north;
    const vertices = few
      ? Array.from(few).filter(inView)
      : index.within(bounds).filter((vertex) => shown?.[vertex] !== 0);
    if (vertices.length > MOST_LABELLED) return [];
    const picked = pickedVertex(set);
    return vertices
      .filter((vertex) => !set.drawing || set.labelOf!(vertex) !== "")
      .sort((a, b) => a - b)
      .map((vertex) => labelAt(vertex === picked ? { ...set, labelOf: undefined } : set, frame, vertex));
  });
  return { type: "FeatureCollection", features };
}

const MOST_SHAPES_LABELLED = 1500;
/** Roughly, for each letter of a label. */
const LETTER_PIXELS = 5;
const LEAST_ROOM_PIXELS = 24;

/** Of the lines and areas that have room for one within `box`, which is in pixels from the view's centre. */
export function shapeLabelsInView(sets: PointSet[], frame: Frame, view: View, box: PixelBox): FeatureCollection {
  const screen = screenOf(frame, view, [box.left, box.top, box.right, box.bottom]);
  const features: Feature<Point>[] = [];
  for (const { shapes } of sets.toReversed()) {
    const labelAt = shapes?.styler.labelAt;
    if (!shapes || !labelAt) continue;
    const { boxes, table } = shapes.index;
    for (const row of shapes.index.within(screen.planeBounds())) {
      if (features.length === MOST_SHAPES_LABELLED) break;
      const size = Math.max(boxes[row * 4 + 2]! - boxes[row * 4]!, boxes[row * 4 + 3]! - boxes[row * 4 + 1]!);
      if (table.shapes[row] === TEXT || size * screen.scale < LEAST_ROOM_PIXELS || !shapes.isShown(row)) continue;
      const label = shapes.styler.appearanceAt(row)!.image ? "" : labelAt(row);
      const place = label && labelPlaceOf(shapes.index, row, screen);
      if (!place || place.room < Math.min(label.length * LETTER_PIXELS, LEAST_ROOM_PIXELS * 4)) continue;
      const [east, north] = screen.onPlane(place.x, place.y);
      const coordinates = toMap(frame, [east, frame.kind === "earth" ? latitudeOf(north) : north]);
      const properties = { label, turn: place.turn, anchor: table.shapes[row] === AREA ? "center" : "bottom" };
      features.push({ type: "Feature", geometry: { type: "Point", coordinates }, properties });
    }
  }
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
