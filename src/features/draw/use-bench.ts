import { useQueries } from "@tanstack/react-query";
import { useMemo } from "react";
import { LIMITS } from "#core/contract/limits.ts";
import type { Layer } from "#core/contract/schemas/layers.ts";
import { type Hindrance, hindranceOf } from "#core/survey/drawing/availability.ts";
import type { Space } from "#core/survey/drawing/space.ts";
import { type FeatureTable, SHAPES } from "#core/survey/features.ts";
import type { Frame } from "#src/map/frame.ts";
import { spaceOfFrame } from "#src/map/sketch/sheet-space.ts";
import { useSheet } from "#src/map/use-sheet.ts";
import { tableOptions } from "#src/state/layer-data.ts";
import { useActiveLayer } from "#src/state/project.ts";
import { useSelection } from "#src/state/selection.ts";
import { rulerOfLayer } from "#src/ui/coordinates.ts";
import { useDraft } from "./draft.ts";
import { drawsNew, type ToolName } from "./tools.ts";

/** What a tool works on. */
export interface Bench {
  layer: Layer;
  table: FeatureTable;
  space: Space;
  frame: Frame;
  sheet: Space;
  /** The selection. Empty for a tool that draws. */
  rows: Uint32Array;
}

/** One that no file gave. */
export const isEngineering = ({ kind, version }: Layer): boolean => kind === "features" && version.importId === null;

/** Never an imported layer, unless the user chose it. */
function useTarget(): Layer | undefined {
  const { layers } = useSheet();
  const active = useActiveLayer();
  const chosenId = useDraft(({ targetId }) => targetId);
  const own = layers.filter(isEngineering);
  return (
    layers.find(({ id }) => id === chosenId) ??
    own.find(({ id }) => id === active?.id) ??
    own.findLast(({ style }) => style.visible) ??
    own.at(-1)
  );
}

export interface Readiness {
  layer: Layer | undefined;
  /** Null until the tool can take a click. */
  bench: Bench | null;
  hindrance: Hindrance | null;
  locked: boolean;
  failure: string | null;
}

export function useBench(tool: ToolName): Readiness {
  const { frame } = useSheet();
  const [target, active] = [useTarget(), useActiveLayer()];
  const layer = drawsNew(tool) ? target : active;
  const [query] = useQueries({ queries: (layer ? [layer] : []).map(({ version }) => tableOptions(version)) });
  const table = query?.data;
  const { rows } = useSelection(drawsNew(tool) ? undefined : table);
  const locked = useDraft(({ unlocked }) => !!layer && !isEngineering(layer) && !unlocked.includes(layer.id));

  const shape = SHAPES[table?.shapes[rows[0] ?? -1] ?? -1];
  const hindrance = drawsNew(tool) ? null : hindranceOf(tool, rows.length, shape, LIMITS.changesPerEdit);
  // By value, so that an edit, which brings a new version, does not look like a new system.
  const spaceKey = layer ? JSON.stringify(rulerOfLayer(layer.version)) : "null";
  const space = useMemo(() => JSON.parse(spaceKey) as Space, [spaceKey]);
  const bench = useMemo(
    () =>
      layer && table && !hindrance && !locked ? { layer, table, space, frame, sheet: spaceOfFrame(frame), rows } : null,
    [layer, table, hindrance, locked, space, frame, rows],
  );
  return { layer, bench, hindrance, locked, failure: query?.error?.message ?? null };
}
