import { boundsOf } from "./feature-table.ts";
import type { Bounds, FeatureTable } from "./features.ts";
import { designOf } from "./road/design.ts";
import { drawRoad } from "./road/draw.ts";
import { endOf, piecesOf } from "./road/element.ts";
import type { Road } from "./road/road.ts";
import { drawSurface } from "./surface/draw.ts";
import { faceCount, type Tin } from "./surface/tin.ts";

/** What a layer is, where it is more than features. Its features are then only its picture, and are never edited. */
export type Model = { kind: "road"; road: Road } | { kind: "surface"; tin: Tin };

export const drawModel = (model: Model): FeatureTable =>
  model.kind === "road" ? drawRoad(designOf(model.road)) : drawSurface(model.tin);

/** A road's elements, or a surface's faces. */
export const sizeOfModel = (model: Model): number =>
  model.kind === "road" ? designOf(model.road).elements.length : faceCount(model.tin);

/** Of a road's centre line, without the labels and tangents of its `picture`. */
export function boundsOfModel(model: Model, picture: FeatureTable): Bounds | null {
  if (model.kind === "surface") return boundsOf(model.tin);
  const { elements, blocked } = designOf(model.road);
  const spots = elements.flatMap((element) => [...piecesOf(element, Infinity, 0.002), endOf(element)]);
  return boundsOf(blocked ? picture : { north: spots.map(({ north }) => north), east: spots.map(({ east }) => east) });
}
