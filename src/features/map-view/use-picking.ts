import { useEffect } from "react";
import { rowOfVertex } from "#core/survey/feature-table.ts";
import { workspaceCamera as camera } from "#src/map/camera.ts";
import { pickAt, pickInBox, positionOf } from "#src/map/drawn-points.ts";
import type { Frame } from "#src/map/frame.ts";
import type { MapClick } from "#src/map/MapCanvas.tsx";
import { addMark, freeMark, surveyedMark } from "#src/map/marking.ts";
import { loadTable } from "#src/state/layer-data.ts";
import { useMapFocus } from "#src/state/map-focus.ts";
import { isMeasuring } from "#src/state/measuring.ts";
import { useActiveLayer } from "#src/state/project.ts";
import { clearSelection, selectRows } from "#src/state/selection.ts";
import { attempt } from "#src/state/server-data.ts";
import { onBoxDrawn } from "./box-select.ts";
import type { DrawnLayer } from "./use-drawn-layers.ts";

function selectVertices({ layer }: DrawnLayer, vertices: number[], mode: Parameters<typeof selectRows>[3]): void {
  attempt(loadTable(layer.version), (table) =>
    selectRows(layer.id, table, [...new Set(vertices.map((vertex) => rowOfVertex(table, vertex)))], mode),
  );
}

/** Hovering, clicking and boxing points. */
export function usePicking(drawn: DrawnLayer[], frame: Frame) {
  const activeId = useActiveLayer()?.id;

  useEffect(() => {
    return camera.state.subscribe(({ pointer, live }, before) => {
      if (pointer === before.pointer) return;
      const pick = pointer && live && pickAt(drawn, frame, live.zoom, pointer);
      const { hovered } = useMapFocus.getState();
      if (pick?.setId === hovered?.layerId && pick?.vertex === hovered?.vertex) return;
      useMapFocus.setState({ hovered: pick ? { layerId: pick.setId, vertex: pick.vertex } : null });
    });
  }, [drawn, frame]);

  useEffect(
    () =>
      onBoxDrawn(({ box, adding }) => {
        // A selection lies within one layer: the active one, unless the box has none of its points.
        for (const set of drawn.toReversed().sort((a, b) => Number(b.id === activeId) - Number(a.id === activeId))) {
          const vertices = pickInBox(set, frame, camera, box);
          if (vertices.length > 0) return selectVertices(set, vertices, adding ? "add" : "replace");
        }
        if (!adding) clearSelection();
      }),
    [drawn, frame, activeId],
  );

  function pickOf({ position, zoom }: MapClick) {
    const pick = pickAt(drawn, frame, zoom, position);
    return pick && { set: drawn.find(({ id }) => id === pick.setId)!, vertex: pick.vertex };
  }
  return {
    onClick: (click: MapClick) => {
      const pick = pickOf(click);
      if (isMeasuring())
        addMark(() => (pick ? surveyedMark(pick.set.layer, pick.vertex) : freeMark(frame, click.position)));
      else if (pick) selectVertices(pick.set, [pick.vertex], click.adding ? "toggle" : "replace");
      else if (!click.adding) clearSelection();
    },
    onDoubleClick: (click: MapClick) => {
      const pick = pickOf(click);
      if (pick) camera.show(positionOf(frame, pick.set.index, pick.vertex), click.zoom + 1);
      return pick !== null;
    },
  };
}
