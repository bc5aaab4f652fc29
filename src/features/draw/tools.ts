import { type AnyActorRef, createActor, fromPromise } from "xstate";
import { create } from "zustand";
import type { Layer } from "#core/contract/schemas/layers.ts";
import { changesOf, type Edit, isRefused } from "#core/survey/drawing/edit.ts";
import { moveFeatures } from "#core/survey/drawing/move.ts";
import { featureAt } from "#core/survey/feature-table.ts";
import type { FeatureTable, Vertex } from "#core/survey/features.ts";
import { moveMachine } from "#machines/tools/move-machine.ts";
import { areaMachine, lineMachine } from "#machines/tools/outline-machine.ts";
import { reshapeMachine } from "#machines/tools/reshape-machine.ts";
import { splitMachine } from "#machines/tools/split-machine.ts";
import { spotMachine } from "#machines/tools/spot-machine.ts";
import { i18n } from "#src/i18n/i18n.ts";
import { placeOf } from "#src/state/address.ts";
import { applyEdit, newFeatureIds } from "#src/state/editing.ts";
import { currentSelection } from "#src/state/selection.ts";
import { rulerOfLayer } from "#src/ui/coordinates.ts";
import { showToast } from "#src/ui/toast.ts";
import { useDraft } from "./draft.ts";

let bench: { layer: Layer; table: FeatureTable } | null = null;

/** Names the layer that the tool in hand changes. */
export function workOn(layer: Layer | undefined, table: FeatureTable | undefined): void {
  bench = layer && table ? { layer, table } : null;
}

export async function saveEdit(layer: Layer, edit: Edit): Promise<void> {
  const changes = changesOf(edit, newFeatureIds(layer, edit.added.length));
  if (!(await applyEdit(layer, changes))) throw new Error("The edit was refused.");
}

const save = fromPromise<void, Edit>(({ input }) => saveEdit(bench!.layer, input));

/** A typed name is for one feature. */
const saveDrawn = fromPromise<void, Edit>(async ({ input }) => {
  await saveEdit(bench!.layer, input);
  useDraft.setState({ name: null });
});

const movingSelection = moveMachine.provide({
  actors: {
    move: fromPromise(async ({ input: { move, keepHeights } }) => {
      const { layer, table } = bench!;
      const features = Array.from(currentSelection(table).rows, (row) => featureAt(table, row));
      const outcome = moveFeatures(rulerOfLayer(layer.version), features, move, !keepHeights);
      if (isRefused(outcome)) return outcome;
      await saveEdit(layer, outcome);
      return null;
    }),
  },
});

let interruptions = 0;

function offerResume(tool: "line" | "area", vertices: Vertex[]): void {
  const layer = bench?.layer;
  const { name, code, outlineSpace, remarkable } = useDraft.getState();
  const isInProject = () => layer?.projectId === placeOf("project");
  if (!layer || !isInProject()) return;
  const onClick = () => {
    if (!isInProject()) return;
    tellTool("putAway");
    useDraft.setState({ targetId: layer.id, name, code, outlineSpace, remarkable, pointer: null, typed: null });
    TOOLS[tool].send({ type: "resume", vertices });
    useTool.setState({ tool });
  };
  const title = i18n.t("draw.unfinished", { vertices: vertices.length });
  const id = `unfinished ${++interruptions}`;
  showToast({ id, type: "warning", lasting: true, title, action: { label: i18n.t("draw.resume"), onClick } });
}

const outlining = (tool: "line" | "area", machine: typeof lineMachine) =>
  machine.provide({
    actors: { save: saveDrawn },
    actions: { offerResume: (_, { vertices }) => offerResume(tool, vertices) },
  });

export const TOOLS = {
  spot: createActor(spotMachine.provide({ actors: { save: saveDrawn } })),
  line: createActor(outlining("line", lineMachine)),
  area: createActor(outlining("area", areaMachine)),
  move: createActor(movingSelection),
  reshape: createActor(reshapeMachine.provide({ actors: { save } })),
  split: createActor(splitMachine.provide({ actors: { save } })),
};
export type ToolName = keyof typeof TOOLS;

export const drawsNew = (tool: ToolName): tool is "spot" | "line" | "area" => ["spot", "line", "area"].includes(tool);

/** The drawing tool that is out. */
export const useTool = create<{ tool: ToolName | null }>(() => ({ tool: null }));

for (const tool of Object.keys(TOOLS) as ToolName[]) {
  const actor: AnyActorRef = TOOLS[tool];
  actor.start();
  actor.subscribe(({ value }: { value: unknown }) => {
    if (value === "off" && useTool.getState().tool === tool) useTool.setState({ tool: null });
  });
}

/** False when no tool is out. */
export function tellTool(type: "escape" | "putAway"): boolean {
  const { tool } = useTool.getState();
  if (tool) TOOLS[tool].send({ type });
  return tool !== null;
}

export function toggleTool(tool: ToolName): void {
  const wasOut = useTool.getState().tool === tool;
  tellTool("putAway");
  if (wasOut) return;
  useDraft.setState({ name: null, code: "", pointer: null, typed: null, remarkable: [] });
  TOOLS[tool].send({ type: "start" });
  useTool.setState({ tool });
}
