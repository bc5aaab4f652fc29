import type { Shape } from "#core/survey/features.ts";

export type SelectionTool = "move" | "reshape" | "split" | "delete";
export type Hindrance = "nothingSelected" | "tooMany" | "selectOne" | "notSplittable";

/** Why a tool cannot work on the selection, if it cannot. `shape` is the first feature's, and `most` fit in one edit. */
export function hindranceOf(
  tool: SelectionTool,
  count: number,
  shape: Shape | undefined,
  most: number,
): Hindrance | null {
  if (count === 0) return "nothingSelected";
  if (tool === "move" || tool === "delete") return count > most ? "tooMany" : null;
  if (count > 1) return "selectOne";
  return tool === "split" && (shape === "point" || shape === "text") ? "notSplittable" : null;
}
