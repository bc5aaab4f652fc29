import { aimedAtPointer } from "#core/survey/drawing/aiming.ts";
import { workspaceCamera } from "#src/map/camera.ts";
import { aimAt } from "#src/map/sketch/sheet-space.ts";
import type { MapPointer, PointerHandlers } from "#src/map/sketch/use-map-clicks.ts";
import { useSnapSources } from "#src/map/sketch/use-snap-sources.ts";
import { useMedia } from "#src/state/preferences.ts";
import { useDraft } from "./draft.ts";
import type { ToolName } from "./tools.ts";
import type { Bench } from "./use-bench.ts";
import { place, progressOf } from "./use-progress.ts";

const REACH_PIXELS = { mouse: 12, finger: 22, unsnapped: 3 };

/** Turns the pointer into vertices for the tool in hand. */
export function useAiming(tool: ToolName, bench: Bench): PointerHandlers {
  const sources = useSnapSources();
  const device = useMedia("(pointer: coarse)") ? "finger" : "mouse";

  function aimedAt({ position, altKey }: MapPointer) {
    const snapping = useDraft.getState().snapping && !altKey;
    const { zoom } = workspaceCamera.state.getState().live!;
    const aim = aimAt(bench.frame, position, zoom, REACH_PIXELS[snapping ? device : "unsnapped"]);
    const except = tool === "reshape" ? { sourceId: bench.layer.id, row: bench.rows[0]! } : undefined;
    const { vertices } = progressOf(tool);
    const own = vertices.length > 0 ? [vertices[0]!, vertices.at(-1)!] : [];
    return aimedAtPointer(snapping ? sources : [], { ...aim, except }, bench.space, own);
  }
  return {
    point: (pointer) => useDraft.setState({ pointer: aimedAt(pointer) ?? "outside" }),
    leave: () => useDraft.setState({ pointer: null }),
    click(pointer) {
      const aimed = aimedAt(pointer);
      useDraft.setState({ pointer: aimed ?? "outside" });
      if (aimed) place(tool, bench, aimed);
    },
  };
}
