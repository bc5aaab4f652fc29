import type { Spot } from "#core/survey/arcs.ts";
import { closed } from "#core/survey/drawing/draw.ts";
import { isRefused } from "#core/survey/drawing/edit.ts";
import { movedVertex, NO_RISE } from "#core/survey/drawing/move.ts";
import { isLinear, joined, pathsOf, sidesOf } from "#core/survey/drawing/paths.ts";
import { reshaped } from "#core/survey/drawing/reshape.ts";
import { planeAt, trace } from "#core/survey/drawing/sides.ts";
import { samePlace, type Space } from "#core/survey/drawing/space.ts";
import { footOnLine } from "#core/survey/drawing/split-line.ts";
import { featureAt } from "#core/survey/feature-table.ts";
import type { Vertex } from "#core/survey/features.ts";
import { type ToolName, TOOLS } from "./tools.ts";
import type { Bench } from "./use-bench.ts";
import type { Progress } from "./use-progress.ts";

/** What the tool would make of the cursor, in the layer's numbers. */
export interface Preview {
  lines: { spots: Spot[]; look: "drawn" | "pending" | "filled" }[];
  dots: Spot[];
}

/** A move shows no more of its selection than this many vertices. */
const MOST_GHOSTED = 1500;

function linesOf(space: Space, vertices: Vertex[], look: Preview["lines"][number]["look"]): Preview["lines"] {
  const paths = vertices[0] ? pathsOf(planeAt(space, vertices[0]), vertices) : [];
  return paths.map(({ sides }) => ({ spots: trace(sides), look }));
}

/** With the cursor as its next vertex. */
export function outlineWith(vertices: Vertex[], cursor: Vertex | null): Vertex[] {
  const last = vertices.at(-1);
  return cursor && !(last && samePlace(last, cursor)) ? [...vertices, joined(cursor, "continue")] : vertices;
}

function outlinePreview(space: Space, vertices: Vertex[], cursor: Vertex | null, filled: boolean): Preview {
  const whole = outlineWith(vertices, cursor);
  const settled = vertices.length - (vertices.at(-1)?.join === "arcMiddle" ? 1 : 0);
  const lines = [
    ...(filled && whole.length > 2 ? linesOf(space, closed(whole), "filled") : []),
    ...linesOf(space, vertices.slice(0, settled), "drawn"),
    ...linesOf(space, whole.slice(Math.max(settled - 1, 0)), "pending"),
  ];
  return { lines, dots: vertices };
}

function movePreview({ space, table, rows }: Bench, base: Vertex, target: Vertex): Preview {
  const preview: Preview = { lines: [{ spots: [base, target], look: "pending" }], dots: [base] };
  let room = MOST_GHOSTED;
  for (const row of rows.subarray(0, MOST_GHOSTED)) {
    const size = table.vertexStarts[row + 1]! - table.vertexStarts[row]!;
    if (size > room) continue;
    room -= size;
    const feature = featureAt(table, row);
    const moved = feature.vertices.map((vertex) => movedVertex(space, { base, target, rise: NO_RISE }, vertex));
    if (isLinear(feature)) preview.lines.push(...linesOf(space, moved, "drawn"));
    else preview.dots.push(...(feature.shape === "text" ? moved.slice(0, 1) : moved));
  }
  return preview;
}

/** Only the sides that change. Whether an area would cross itself is judged when it is let go. */
function reshapePreview(to: Vertex): Preview {
  const snapshot = TOOLS.reshape.getSnapshot();
  const { subject, held, picked } = snapshot.context;
  const change = snapshot.matches("dragging")
    ? held
    : picked === null
      ? null
      : ({ kind: "move", index: picked } as const);
  if (!subject || !change || !isLinear(subject.feature)) return { lines: [], dots: [] };
  const result = reshaped(subject.space, { ...subject.feature, shape: "line" }, { ...change, to });
  const sides = isRefused(result) ? [] : sidesOf(planeAt(subject.space, to), result.vertices);
  const changed = sides.filter((side) => [side.from, side.middle, side.to].some((each) => each && samePlace(each, to)));
  return { lines: changed.map((side) => ({ spots: trace([side]), look: "pending" })), dots: [] };
}

/** Where the line in hand would be split; null for an area. */
export function splitFoot(cursor: Vertex) {
  const { subject } = TOOLS.split.getSnapshot().context;
  return subject && subject.feature.shape !== "area" ? footOnLine(subject.space, subject.feature, cursor) : null;
}

/** `from` is what a typed entry counts from, where the tool itself has no such vertex. */
export function previewOf(
  tool: ToolName,
  bench: Bench,
  progress: Progress,
  cursor: Vertex | null,
  from: Vertex | null,
): Preview {
  const { vertices } = progress;
  const base = vertices[0] ?? from;
  if (tool === "move" && base && cursor) return movePreview(bench, base, cursor);
  if (tool === "reshape" && cursor) return reshapePreview(cursor);
  const foot = tool === "split" && cursor && splitFoot(cursor);
  if (foot) return { lines: [{ spots: [cursor, foot.vertex], look: "pending" }], dots: [foot.vertex] };
  if (vertices.length === 0 && from && cursor) return { lines: [{ spots: [from, cursor], look: "pending" }], dots: [] };
  return outlinePreview(bench.space, vertices, cursor, tool === "area");
}
