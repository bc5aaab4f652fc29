import { useSelector } from "@xstate/react";
import { useMemo } from "react";
import type { Aimed } from "#core/survey/drawing/aiming.ts";
import type { Label } from "#core/survey/drawing/draw.ts";
import type { Refused } from "#core/survey/drawing/edit.ts";
import { nextSpotName } from "#core/survey/drawing/names.ts";
import { withHeightOf } from "#core/survey/drawing/reshape.ts";
import type { Vertex } from "#core/survey/features.ts";
import { noteUse, useDraft } from "./draft.ts";
import { type ToolName, TOOLS } from "./tools.ts";
import type { Bench } from "./use-bench.ts";

/** How far the tool in hand has come, in terms that all of them share. */
export interface Progress {
  /** Of the outline or the cut being drawn, or a move's base point. */
  vertices: Vertex[];
  /** What a bearing and distance count from. */
  from: Vertex | null;
  curving: boolean;
  refused: Refused | null;
}

const NONE: Progress = { vertices: [], from: null, curving: false, refused: null };

export function progressOf(tool: ToolName): Progress {
  switch (tool) {
    case "spot":
      return { ...NONE, from: TOOLS.spot.getSnapshot().context.spot?.vertex ?? null };
    case "line":
    case "area":
    case "split": {
      const { context } = TOOLS[tool].getSnapshot();
      return { ...NONE, ...context, from: context.vertices.at(-1) ?? null };
    }
    case "move": {
      const { base, refused } = TOOLS.move.getSnapshot().context;
      return { ...NONE, vertices: base ? [base] : [], from: base, refused };
    }
    case "reshape": {
      const snapshot = TOOLS.reshape.getSnapshot();
      const { subject, held, picked, refused } = snapshot.context;
      const index = snapshot.matches("dragging") ? held!.index : picked;
      return { ...NONE, from: subject?.feature.vertices[index ?? -1] ?? null, refused };
    }
  }
}

export function useProgress(tool: ToolName): Progress {
  const snapshot = useSelector<(typeof TOOLS)[ToolName], unknown>(TOOLS[tool], (latest) => latest);
  return useMemo(() => (snapshot ? progressOf(tool) : NONE), [tool, snapshot]);
}

function labelOf(tool: ToolName, { table }: Bench): Label {
  const { name, code } = useDraft.getState();
  return { name: name ?? (tool === "spot" ? nextSpotName(table) : ""), code };
}

/** Gives the tool a vertex, whether clicked or typed. */
export function place(tool: ToolName, bench: Bench, aimed: Aimed): void {
  const { vertex } = aimed;
  const { keepHeights } = useDraft.getState();
  noteUse(aimed);
  if (tool === "spot") TOOLS.spot.send({ type: "add", vertex, label: labelOf(tool, bench) });
  else if (tool === "move") TOOLS.move.send({ type: "add", vertex, keepHeights });
  else if (tool === "split") TOOLS.split.send({ type: "add", vertex });
  else if (tool === "reshape") {
    const { from } = progressOf(tool);
    const moving = TOOLS.reshape.getSnapshot().context.held?.kind === "move";
    TOOLS.reshape.send({ type: "drop", vertex: keepHeights && moving && from ? withHeightOf(from, vertex) : vertex });
  } else {
    // The outline is in this layer's numbers, so the layer stays whichever becomes active.
    useDraft.setState({ targetId: bench.layer.id });
    TOOLS[tool].send({ type: "add", space: bench.space, vertex, label: labelOf(tool, bench) });
  }
}

export const isOutlining = (tool: ToolName): tool is "line" | "area" | "split" =>
  ["line", "area", "split"].includes(tool);

export function finish(tool: ToolName, bench: Bench, close = false): void {
  if (!isOutlining(tool) || progressOf(tool).vertices.length === 0) return;
  if (tool === "split") TOOLS.split.send({ type: "finish" });
  else TOOLS[tool].send({ type: "finish", space: bench.space, label: labelOf(tool, bench), close });
}
