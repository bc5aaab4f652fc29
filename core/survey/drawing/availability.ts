import type { Shape } from "#core/survey/features.ts";

export type SelectionTool = "move" | "reshape" | "split" | "delete";
export type Hindrance = "nothingSelected" | "tooMany" | "selectOne" | "notSplittable";

/** What one edit may change. */
export const MOST_EDITED = 100_000;

/** Why a tool cannot work on the selection, if it cannot. `shape` is that of the first selected feature. */
export function hindranceOf(tool: SelectionTool, count: number, shape: Shape | undefined): Hindrance | null {
  if (count === 0) return "nothingSelected";
  if (tool === "move" || tool === "delete") return count > MOST_EDITED ? "tooMany" : null;
  if (count > 1) return "selectOne";
  return tool === "split" && (shape === "point" || shape === "text") ? "notSplittable" : null;
}
