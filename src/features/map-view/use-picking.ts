import { useEffect } from "react";
import { navigate } from "wouter/use-browser-location";
import { rowOfVertex } from "#core/survey/feature-table.ts";
import { isVisiting } from "#src/api/visit.ts";
import { i18n } from "#src/i18n/i18n.ts";
import { workspaceCamera as camera } from "#src/map/camera.ts";
import { pickAt, pickInBox, positionOf } from "#src/map/drawn-points.ts";
import { boundsToMap, type Frame } from "#src/map/frame.ts";
import type { MapClick } from "#src/map/MapCanvas.tsx";
import { addMark, freeMark, surveyedMark } from "#src/map/marking.ts";
import { pickShapeAt, pickShapesInBox, pickVertexAt } from "#src/map/shapes/picking.ts";
import type { DrawnLayer } from "#src/map/use-drawn-layers.ts";
import { addressOf, placeOf } from "#src/state/address.ts";
import { loadTable } from "#src/state/layer-data.ts";
import { useMapFocus } from "#src/state/map-focus.ts";
import { isMeasuring } from "#src/state/measuring.ts";
import { useActiveLayer } from "#src/state/project.ts";
import { isTracing } from "#src/state/scene.ts";
import { clearSelection, selectRows } from "#src/state/selection.ts";
import { attempt } from "#src/state/server-data.ts";
import { showToast } from "#src/ui/toast.ts";
import { onBoxDrawn } from "./box-select.ts";

type Mode = Parameters<typeof selectRows>[3];

const isOwn = ({ layer }: DrawnLayer) => isVisiting() || layer.projectId === placeOf("project");

/** A selection lies in the open project, so for another's feature the two projects have to change places. */
function offerProject(set: DrawnLayer, vertices: number[], rows: number[]): void {
  const { projectId, name } = set.layer;
  function open() {
    const others = [placeOf("project"), ...(placeOf("with")?.split(".") ?? [])].filter((id) => id !== projectId);
    navigate(addressOf({ project: projectId, with: others.join(".") }) + location.hash);
    // As after Back, the map then keeps to the view in the address.
    dispatchEvent(new PopStateEvent("popstate"));
    select(set, vertices, rows, "replace");
  }
  const action = { label: i18n.t("projectMap.projects.open"), onClick: open };
  showToast({ type: "info", title: i18n.t("projectMap.projects.elsewhere", { name }), action });
}

function select(set: DrawnLayer, vertices: number[], rows: number[], mode: Mode): void {
  if (!isOwn(set)) return offerProject(set, vertices, rows);
  const { layer } = set;
  attempt(loadTable(layer.version), (table) =>
    selectRows(layer.id, table, [...new Set(vertices.map((vertex) => rowOfVertex(table, vertex)).concat(rows))], mode),
  );
}

const isMarking = () => isMeasuring() || isTracing();

/** A point that lies this near is meant, whatever line runs through it. */
const SURE_PIXELS = 7;

/** A point or a shape. While measuring, a point or a shape's vertex. */
function pickOf(drawn: DrawnLayer[], frame: Frame, { position, zoom }: Pick<MapClick, "position" | "zoom">) {
  const point = pickAt(drawn, frame, zoom, position);
  const sure = point && point.pixels <= SURE_PIXELS;
  const shape = sure || isMarking() ? null : pickShapeAt(drawn, frame, zoom, position);
  if (shape && (!point || shape.distance < point.pixels)) return { set: shape.set, row: shape.row };
  const found = isMarking() && !sure ? (pickVertexAt(drawn, frame, zoom, position) ?? point) : point;
  return found && { set: drawn.find(({ id }) => id === found.setId)!, vertex: found.vertex };
}

/** Hovering, clicking and boxing. */
export function usePicking(drawn: DrawnLayer[], frame: Frame) {
  const activeId = useActiveLayer()?.id;

  useEffect(() => {
    // Rows and vertices may have moved.
    useMapFocus.setState({ hoveredShape: null });
    return camera.state.subscribe(({ pointer, live }, before) => {
      if (pointer === before.pointer) return;
      const pick = pointer && live && pickOf(drawn, frame, { position: pointer, zoom: live.zoom });
      const { hovered, hoveredShape } = useMapFocus.getState();
      const { set, vertex, row } = pick ?? {};
      if (set?.id === (hovered ?? hoveredShape)?.layerId && vertex === hovered?.vertex && row === hoveredShape?.row)
        return;
      useMapFocus.setState({
        hovered: set && vertex !== undefined ? { layerId: set.id, vertex } : null,
        hoveredShape: set && row !== undefined ? { layerId: set.id, row } : null,
      });
    });
  }, [drawn, frame]);

  useEffect(
    () =>
      onBoxDrawn(({ box, adding }) => {
        // A selection lies within one layer: the active one, unless the box has none of its features.
        for (const set of drawn
          .filter(isOwn)
          .reverse()
          .sort((a, b) => Number(b.id === activeId) - Number(a.id === activeId))) {
          const [vertices, rows] = [pickInBox(set, frame, camera, box), pickShapesInBox(set, frame, camera, box)];
          if (vertices.length + rows.length > 0) return select(set, vertices, rows, adding ? "add" : "replace");
        }
        if (!adding) clearSelection();
      }),
    [drawn, frame, activeId],
  );

  return {
    onClick: (click: MapClick) => {
      const { set, vertex, row } = pickOf(drawn, frame, click) ?? {};
      const mode = click.adding ? "toggle" : "replace";
      if (isMarking()) addMark(() => (set ? surveyedMark(set.layer, vertex!) : freeMark(frame, click.position)));
      else if (set) select(set, vertex === undefined ? [] : [vertex], row === undefined ? [] : [row], mode);
      else if (!click.adding) clearSelection();
    },
    onDoubleClick: (click: MapClick) => {
      const { set, vertex, row } = pickOf(drawn, frame, click) ?? {};
      if (!set) return false;
      if (row === undefined) camera.show(positionOf(frame, set.index, vertex!), click.zoom + 1);
      else camera.fit(boundsToMap(frame, set.shapes!.index.extentOf(row)!), Math.max(click.zoom, 22));
      return true;
    },
  };
}
