import { createActor } from "xstate";
import type { Layer } from "#core/contract/schemas/layers.ts";
import { WGS84 } from "#core/geodesy/known-systems.ts";
import { featureAt } from "#core/survey/feature-table.ts";
import { type FeatureTable, SHAPES } from "#core/survey/features.ts";
import type { AreaFilter } from "#core/survey/query.ts";
import { boxSelectMachine } from "#machines/box-select/box-select-machine.ts";
import { type PixelBox, workspaceCamera } from "#src/map/camera.ts";
import { type Frame, fromMap } from "#src/map/frame.ts";
import { changeTableQuery } from "#src/state/table-query.ts";

type Area = Omit<AreaFilter, "relation">;

/** The sides of a box on a turned map are not straight in degrees. */
const PIECES_PER_SIDE = 16;

export function filterByArea(layerId: string, area: Area): void {
  changeTableQuery(layerId, (query) => ({
    ...query,
    within: { ...area, relation: query.within?.relation ?? "touching" },
  }));
}

export function areaOfBox(frame: Frame, { left, top, right, bottom }: PixelBox, name: string): Area {
  const corners = [
    [left, top],
    [right, top],
    [right, bottom],
    [left, bottom],
    [left, top],
  ] as const;
  const vertices = corners.slice(1).flatMap(([x, y], side) =>
    Array.from({ length: PIECES_PER_SIDE }, (_, piece) => {
      const [fromX, fromY] = corners[side]!;
      const part = piece / PIECES_PER_SIDE;
      const [east, north] = fromMap(
        frame,
        workspaceCamera.unproject([fromX + (x - fromX) * part, fromY + (y - fromY) * part]),
      );
      return { north, east };
    }),
  );
  return { vertices, system: frame.kind === "earth" ? WGS84 : null, name };
}

/** An area, or a line or an arc that closes on itself, as CAD parcels do. */
export function enclosesArea({ shapes, vertexStarts, north, east }: FeatureTable, row: number): boolean {
  const [shape, first, last] = [SHAPES[shapes[row]!], vertexStarts[row]!, vertexStarts[row + 1]! - 1];
  return (
    shape === "area" ||
    (shape !== "point" && last - first >= 3 && north[first] === north[last] && east[first] === east[last])
  );
}

/** A copy in its own system: the filter does not follow later edits of the feature. */
export function areaOfFeature({ name: layerName, version }: Layer, table: FeatureTable, row: number): Area {
  const { name, vertices } = featureAt(table, row);
  return {
    vertices: vertices.map(({ north, east, join }) => ({ north, east, ...(join !== "continue" && { join }) })),
    system: version.placement?.system ?? null,
    name: name || layerName,
  };
}

let onBox: (box: PixelBox) => void = () => {};

export const filterByBox = createActor(
  boxSelectMachine.provide({ actions: { select: (_, { box }) => onBox(box) } }),
).start();

export function drawBox(then: typeof onBox): void {
  onBox = then;
  if (filterByBox.getSnapshot().matches("off")) filterByBox.send({ type: "toggle" });
}
