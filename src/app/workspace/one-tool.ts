import { useEffect } from "react";
import type { AnyActorRef } from "xstate";
import { TOOLS } from "#src/features/draw/tools.ts";
import { findByBox } from "#src/features/files/file-search.ts";
import { boxSelect } from "#src/features/map-view/box-select.ts";
import { filterByBox } from "#src/features/points/area-filter.ts";
import { measuring } from "#src/state/measuring.ts";
import { printing } from "#src/state/printing.ts";
import { leave3d, tracing } from "#src/state/scene.ts";

/** Each rests in `off`, and takes `escape` and `putAway`. */
const MAP_TOOLS: AnyActorRef[] = [
  measuring,
  tracing,
  printing,
  boxSelect,
  findByBox,
  filterByBox,
  ...Object.values(TOOLS),
];

const isOut = (tool: AnyActorRef): boolean => tool.getSnapshot().value !== "off";

/** False when no tool is out. */
export function stepBackInTool(): boolean {
  const tool = MAP_TOOLS.find(isOut);
  tool?.send({ type: "escape" });
  return tool !== undefined;
}

/** Taking a tool puts the others away. */
export function useOneTool(): void {
  useEffect(() => {
    const watches = MAP_TOOLS.map((tool) =>
      tool.subscribe(() => {
        if (!isOut(tool)) return;
        if (tool !== measuring && tool !== tracing) leave3d();
        for (const other of MAP_TOOLS) if (other !== tool && isOut(other)) other.send({ type: "putAway" });
      }),
    );
    return () => watches.forEach((watch) => watch.unsubscribe());
  }, []);
}
