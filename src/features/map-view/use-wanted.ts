import { useEffect, useRef } from "react";
import type { Layer, LayerVersion } from "#core/contract/schemas/layers.ts";
import { boundsOf, unionOf } from "#core/survey/feature-table.ts";
import type { Bounds } from "#core/survey/features.ts";
import { shapeIndexOf } from "#src/map/draw-layer.ts";
import { workspaceCamera } from "#src/map/camera.ts";
import { boundsToMap, type Frame } from "#src/map/frame.ts";
import { go } from "#src/state/address.ts";
import { indexOptions, loadTable } from "#src/state/layer-data.ts";
import { closestZoomFor, extentOf, useMapFocus, zoomTo } from "#src/state/map-focus.ts";
import { useActiveLayer, useLayers } from "#src/state/project.ts";
import { currentSelection } from "#src/state/selection.ts";
import { attempt, queryClient } from "#src/state/server-data.ts";
import { useUploads } from "#src/state/uploads.ts";
import { rulerOfLayer } from "#src/ui/coordinates.ts";
import { extentOfDrop, mainLayerOf } from "./drop.ts";

async function extentOfSelection(version: LayerVersion): Promise<Bounds | null> {
  const [index, table] = await Promise.all([queryClient.fetchQuery(indexOptions(version)), loadTable(version)]);
  const east: number[] = [];
  const north: number[] = [];
  const { rows, mask } = currentSelection(table);
  mask?.forEach((selected, vertex) => {
    if (!selected || !Number.isFinite(index.east(vertex))) return;
    east.push(index.east(vertex));
    north.push(index.north(vertex));
  });
  // Arcs and texts reach beyond their vertices.
  const shapes = shapeIndexOf(table, index, rulerOfLayer(version));
  return unionOf([boundsOf({ east, north }), ...(shapes ? Array.from(rows, (row) => shapes.extentOf(row)) : [])]);
}

/** Takes the map to what a drawer has asked for, and to the layers that this tab's imports become. */
export function useWanted(frame: Frame): void {
  const layers = useLayers().data;
  const active = useActiveLayer();
  const wanted = useMapFocus((focus) => focus.wanted);
  const awaited = useMapFocus((focus) => focus.awaitedImports);
  const drop = useRef<{ firstFid?: string; layers: Layer[] }>({ layers: [] });

  useEffect(() => {
    const arrived = layers?.filter(({ version }) => awaited.includes(version.importId ?? "")) ?? [];
    if (arrived.length === 0) return;
    useMapFocus.setState({
      awaitedImports: awaited.filter((id) => !arrived.some(({ version }) => version.importId === id)),
    });
    const main = mainLayerOf(arrived);
    go({ layer: main.id, selected: null }, { replace: true });
    // The list of uploads starts again with each drop.
    const firstFid = useUploads.getState().items[0]?.fid;
    const earlier = firstFid && firstFid === drop.current.firstFid ? drop.current.layers : [];
    drop.current = { firstFid, layers: [...earlier, ...arrived] };
    zoomTo(main, "drop");
  }, [layers, awaited]);

  useEffect(() => {
    if (!wanted || wanted.layerId !== active?.id) return;
    useMapFocus.setState({ wanted: null });
    const fit = (bounds: Bounds | null) =>
      bounds && workspaceCamera.fit(boundsToMap(frame, bounds), closestZoomFor([active]));
    if (wanted.part === "all") fit(extentOf(active.version));
    else if (wanted.part === "drop") fit(extentOfDrop(active, drop.current.layers));
    else attempt(extentOfSelection(active.version), fit);
  }, [wanted, active, frame]);
}
