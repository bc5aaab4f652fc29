import { useQueries } from "@tanstack/react-query";
import { useMemo } from "react";
import { useShallow } from "zustand/shallow";
import type { Layer } from "#core/contract/schemas/layers.ts";
import { flattenArcs } from "#core/survey/arcs.ts";
import type { Triple } from "#core/survey/bulk/manifest.ts";
import { lookAt } from "#core/survey/feature-table.ts";
import { type FeatureTable, SHAPES } from "#core/survey/features.ts";
import { along, type Camera, type Pixel, shownAt } from "#core/survey/photos/camera.ts";
import { carrierOf } from "#core/survey/surface/carry.ts";
import { partsAt } from "#core/survey/surface/linework.ts";
import { textAt } from "#core/survey/text-column.ts";
import { takesPoints } from "#src/features/photos/points.ts";
import { type OpenTask, useChoices } from "#src/features/photos/use-task.ts";
import { useDataOf } from "#src/map/use-drawn-layers.ts";
import { originOf } from "#src/state/contents.ts";
import { tableOptions } from "#src/state/layer-data.ts";
import { useLayers } from "#src/state/project.ts";
import type { Tracing } from "./paint.ts";

/** In the task's grid. */
export interface Figures {
  points: { point: Triple; name: string; colour: string }[];
  lines: { path: Triple[]; colour: string }[];
}

const MOST_VERTICES = 100_000;
const MOST_DRAWN = 2000;
/** A straight line is bent by the lens, and may pass through a photo that shows neither of its ends. */
const PIECES = 24;

function addLayer(figures: Figures, open: OpenTask, { style, version }: Layer, own: FeatureTable): void {
  const table = flattenArcs(carrierOf(originOf(version), open.grid).carry(own), 0.005, "grid");
  for (let row = 0; row < table.count; row++) {
    const [shape, { group = "", colour = "" }, at] = [
      SHAPES[table.shapes[row]!],
      lookAt(table, row),
      table.vertexStarts[row]!,
    ];
    if (shape === "text" || style.hiddenGroups?.includes(group)) continue;
    const look = { colour: colour.startsWith("#") ? colour : style.colour };
    if (shape === "point")
      figures.points.push({
        ...look,
        point: [table.east[at]!, table.north[at]!, table.height[at]!],
        name: textAt(table.names, row),
      });
    // A flat drawing has zeros for its heights, and no place in a photo.
    for (const path of shape === "point" ? [] : partsAt(table, row).flat())
      if (path.some(({ height }) => height))
        figures.lines.push({ ...look, path: path.map(({ east, north, height }) => [east, north, height]) });
  }
}

/** The visible layers' points and lines that have heights. */
export function useFigures(open: OpenTask): Figures | null {
  const isOn = useChoices(({ showsFeatures }) => showsFeatures);
  const isShown = (layer: Layer) =>
    isOn && layer.style.visible && takesPoints(open, layer) && layer.version.count <= MOST_VERTICES;
  const layers = useShallow((all: Layer[]) => all.filter(isShown))(useLayers().data ?? []);
  const queries = useQueries({ queries: layers.map(({ version }) => tableOptions(version)) });
  const tables = useDataOf(queries);
  return useMemo(() => {
    const figures: Figures = { points: [], lines: [] };
    for (const [at, table] of tables.entries())
      if (table && table.north.length <= MOST_VERTICES) addLayer(figures, open, layers[at]!, table);
    return isOn ? figures : null;
  }, [open, layers, tables, isOn]);
}

export function tracingOf({ points, lines }: Figures, camera: Camera): Tracing {
  const reach = 6 * (camera.depth ?? Infinity);
  const distanceOf = (point: Triple) => Math.hypot(...along(point, camera.position, -1));
  const seen = (point: Triple) => (distanceOf(point) <= reach ? shownAt(camera, point) : null);
  const tracing: Tracing = { points: [], lines: [] };
  for (const { point, ...look } of points) {
    const pixel = tracing.points.length < MOST_DRAWN && seen(point);
    if (pixel) tracing.points.push({ ...look, pixel });
  }
  for (const { path, colour } of lines) {
    let pixels: Pixel[] = [];
    for (const [at, to] of path.entries()) {
      const way = along(path[at - 1] ?? to, to, -1);
      const count = Math.min(Math.ceil((PIECES * Math.hypot(...way)) / distanceOf(to)), 200) || 1;
      for (let left = count - 1; left >= 0 && tracing.lines.length < MOST_DRAWN; left--) {
        const pixel = seen(along(to, way, left / count));
        if (!pixel) pixels = [];
        else if (pixels.push(pixel) === 2) tracing.lines.push({ pixels, colour });
      }
    }
  }
  return tracing;
}
