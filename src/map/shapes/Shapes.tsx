import { useMemo } from "react";
import { useStore } from "zustand";
import { useShallow } from "zustand/shallow";
import { clipLine } from "#core/survey/shapes/clip.ts";
import { AREA, TEXT } from "#core/survey/shapes/shape-index.ts";
import { traceRow } from "#core/survey/shapes/trace.ts";
import type { Camera } from "#src/map/camera.ts";
import type { PointSet } from "#src/map/drawn-points.ts";
import type { Frame } from "#src/map/frame.ts";
import { usePalette } from "#src/map/palette.ts";
import { fillRings, paintShapes, strokePaths, widthOf } from "./paint-shapes.ts";
import { paintSymbols } from "./paint-symbols.ts";
import { Painted, type Painter } from "./Painted.tsx";
import { screenOf, type ShapeSet } from "./shape-set.ts";

function painterOf(sets: PointSet[]): Painter | null {
  if (sets.length === 0) return null;
  return function* (easel) {
    let count = 0;
    for (const set of sets) {
      if (set.shapes) count += yield* paintShapes(easel, set.shapes, set.opacity ?? 1);
      count += yield* paintSymbols(easel, set);
    }
    return count;
  };
}

/** With more selected, a broad glow would hide the drawing. */
const MOST_GLOWING = 2000;

function highlighterOf({ index, styler, isPresent }: ShapeSet, selected: Uint8Array, accent: string): Painter {
  return function* (easel) {
    const { context, screen } = easel;
    const { shapes, vertexStarts } = index.table;
    const rows = index.within(screen.planeBounds()).filter((row) => selected[vertexStarts[row]!] && isPresent(row));
    [context.fillStyle, context.lineCap] = [`${accent}29`, "round"];
    for (const [i, row] of rows.entries()) {
      const paths = traceRow(index, row, screen);
      const width = widthOf(styler.appearanceAt(row)!);
      if (shapes[row] === AREA || shapes[row] === TEXT) fillRings(easel, paths);
      if (rows.length <= MOST_GLOWING && shapes[row] !== TEXT) {
        [context.strokeStyle, context.lineWidth] = [`${accent}52`, width + 7];
        strokePaths(easel, paths);
      }
      [context.strokeStyle, context.lineWidth] = [accent, rows.length > MOST_GLOWING || shapes[row] === TEXT ? 1 : 2];
      strokePaths(easel, paths);
      if (i % 500 === 499) yield;
    }
    return rows.length;
  };
}

interface Props {
  camera: Camera;
  frame: Frame;
  /** Bottom first. Each is the same object until it looks different. */
  sets: PointSet[];
  /** A byte per vertex. */
  selection: { shapes: ShapeSet | undefined; mask: Uint8Array | null };
}

/** Lines, areas, texts, pictures and symbols. Dots and labels lie above them. */
export function Shapes({ camera, frame, sets, selection: { shapes, mask } }: Props) {
  const view = useStore(camera.state, (state) => state.settled);
  const { accent } = usePalette();
  const painted = useShallow((all: PointSet[]) => all.filter((set) => set.shapes ?? set.symbols))(sets);
  const paint = useMemo(() => painterOf(painted), [painted]);
  const highlight = useMemo(
    () => (shapes && mask ? highlighterOf(shapes, mask, accent) : null),
    [shapes, mask, accent],
  );
  return (
    view && (
      <>
        <Painted id="drawn-shapes" frame={frame} view={view} paint={paint} />
        <Painted id="selected-shapes" frame={frame} view={view} paint={highlight} />
      </>
    )
  );
}

const HOVER_REACH = 4000;

/** Over the map and not in it, so that moving the pointer draws no frame. */
export function HoveredShape({
  camera,
  frame,
  shapes,
  row,
}: Pick<Props, "camera" | "frame"> & { shapes: ShapeSet; row: number }) {
  const view = useStore(camera.state, (state) => state.live);
  const { accent } = usePalette();
  const appearance = row < shapes.index.table.count && shapes.styler.appearanceAt(row);
  if (!view || !appearance) return null;
  const screen = screenOf(frame, view, [-HOVER_REACH, -HOVER_REACH, HOVER_REACH, HOVER_REACH]);
  const pieces = traceRow(shapes.index, row, screen).flatMap((path) => clipLine(path, screen.box));
  return (
    <svg aria-hidden style={{ position: "absolute", inset: 0, width: "100%", height: "100%", pointerEvents: "none" }}>
      <svg x="50%" y="50%" overflow="visible">
        <path
          d={pieces.map(({ path }) => `M${path.join(" ")}`).join("")}
          fill="none"
          stroke={accent}
          strokeOpacity="0.4"
          strokeWidth={widthOf(appearance) + 3}
          strokeLinejoin="round"
          strokeLinecap="round"
        />
      </svg>
    </svg>
  );
}
