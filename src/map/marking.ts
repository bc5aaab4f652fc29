import type { Layer } from "#core/contract/schemas/layers.ts";
import { WGS84 } from "#core/geodesy/known-systems.ts";
import { wrapDegrees } from "#core/geodesy/projection.ts";
import { rowOfVertex } from "#core/survey/feature-table.ts";
import { SHAPES } from "#core/survey/features.ts";
import { textAt } from "#core/survey/text-column.ts";
import type { Mark } from "#machines/measure/measure-machine.ts";
import { indexOptions, loadTable } from "#src/state/layer-data.ts";
import { measuring } from "#src/state/measuring.ts";
import { isTracing, tracing } from "#src/state/scene.ts";
import { queryClient } from "#src/state/server-data.ts";
import { type Frame, fromMap, type Pair } from "./frame.ts";

export function freeMark(frame: Frame, clicked: Pair): Mark {
  const [east, north] = fromMap(frame, clicked);
  const onEarth = frame.kind === "earth";
  const position = { north, east: onEarth ? wrapDegrees(east) : east, height: null };
  return { at: [east, north], position, system: onEarth ? WGS84 : null, snappedTo: null };
}

export async function surveyedMark({ version }: Layer, vertex: number): Promise<Mark> {
  const [table, index] = await Promise.all([loadTable(version), queryClient.fetchQuery(indexOptions(version))]);
  const row = rowOfVertex(table, vertex);
  const height = table.height[vertex]!;
  return {
    at: [index.east(vertex), index.north(vertex)],
    position: { north: table.north[vertex]!, east: table.east[vertex]!, height: Number.isNaN(height) ? null : height },
    system: version.placement?.system ?? null,
    // A line's name would not tell its vertices apart.
    snappedTo: SHAPES[table.shapes[row]!] === "point" ? textAt(table.names, row) : "",
  };
}

/** Marks keep the order of their clicks, though a layer's table may still be on its way. */
let earlier = Promise.resolve();

export function addMark(make: () => Mark | Promise<Mark>): void {
  earlier = earlier
    .then(make)
    // The map has already said that the table did not load.
    .then(
      (mark) => (isTracing() ? tracing : measuring).send({ type: "add", mark }),
      () => {},
    );
}
