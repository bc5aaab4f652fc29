import type { Bounds } from "#core/survey/features.ts";
import { mercatorOf, Screen } from "#core/survey/shapes/screen.ts";
import type { ShapeIndex } from "#core/survey/shapes/shape-index.ts";
import type { Styler } from "#core/survey/style/appearance.ts";
import type { Viewpoint } from "#src/map/camera.ts";
import { type Frame, fromMap, type Pair, pixelSize } from "#src/map/frame.ts";

/** A layer's lines, areas and texts, as a feature asks the map to draw them. */
export interface ShapeSet {
  index: ShapeIndex;
  styler: Styler;
  /** False for a row in a hidden group, or outside the days on show. */
  isPresent: (row: number) => boolean;
  /** Present, and passing the table's filter. The others that are present are faint, and cannot be picked. */
  isShown: (row: number) => boolean;
}

/** Of a position in the frame's data coordinates. */
export const planeOf = (frame: Frame, [east, north]: Pair): Pair =>
  frame.kind === "earth" ? [east, mercatorOf(north)] : [east, north];

/** With its origin at the viewpoint's centre. */
export function screenOf(frame: Frame, { centre, zoom, bearing }: Viewpoint, box: Bounds): Screen {
  return new Screen(planeOf(frame, fromMap(frame, centre)), 1 / pixelSize(frame, zoom, 0)[0], bearing, box);
}
