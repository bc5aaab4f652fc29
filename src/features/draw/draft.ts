import { create } from "zustand";
import type { Aimed } from "#core/survey/drawing/aiming.ts";
import type { Notation } from "#core/survey/drawing/typed-numbers.ts";
import type { Vertex } from "#core/survey/features.ts";

/** What the panel and the map tell each other. None of it is a step of a tool, so it stays out of the machines. */
interface Draft {
  /** The layer that the user chose to draw on. */
  targetId: string | null;
  /** Imported layers that the user has opened to the tools, until the page is left. */
  unlocked: string[];
  /** As JSON, the space whose numbers the unfinished outline is in. */
  outlineSpace: string;
  /** Null: the next in sequence. */
  name: string | null;
  code: string;
  snapping: boolean;
  keepHeights: boolean;
  /** Dragging a side bends it. */
  bending: boolean;
  /** Apart, so that dd.mmss for bearings never changes what a latitude means. */
  notations: { bearing: Notation; position: Notation };
  /** Under the pointer; `outside` where the layer's system has no such place. */
  pointer: Aimed | "outside" | null;
  /** What the panel's fields would add, and the place that they count from. */
  typed: { aimed: Aimed; from: Vertex | null } | null;
  /** Vertices placed with this tool that were converted, or whose height needs a word. */
  remarkable: Aimed[];
}

export const useDraft = create<Draft>(() => ({
  targetId: null,
  unlocked: [],
  outlineSpace: "",
  name: null,
  code: "",
  snapping: true,
  keepHeights: false,
  bending: false,
  notations: { bearing: "degrees", position: "degrees" },
  pointer: null,
  typed: null,
  remarkable: [],
}));

/** The pointer's aim while it has one, else what is typed. */
export const useCursor = (): Aimed | null =>
  useDraft(({ pointer, typed }) => (pointer === "outside" ? null : (pointer ?? typed?.aimed ?? null)));

export function unlock(layerId: string): void {
  useDraft.setState(({ unlocked }) => ({ unlocked: [...unlocked, layerId] }));
}

const isRemarkable = ({ converted, height }: Aimed): boolean => converted !== null || height !== "kept";

export function noteUse(aimed: Aimed): void {
  if (isRemarkable(aimed)) useDraft.setState(({ remarkable }) => ({ remarkable: [...remarkable.slice(-50), aimed] }));
}
