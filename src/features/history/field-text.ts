import type { TFunction } from "i18next";
import { writtenDigits } from "#core/survey/digits.ts";
import { type Field, isSameVertex, keyOfField, valueOf } from "#core/survey/editing/merge.ts";
import { COMPUTED, type Feature, type Vertex } from "#core/survey/features.ts";
import { photoNameOf } from "#core/survey/photos.ts";
import { AXES, placesOf } from "#src/ui/coordinates.ts";

const MOST_VERTICES = 4;

export const titleOf = (feature: Feature): string => feature.name || feature.code || `#${feature.id}`;

export function fieldTitle(t: TFunction, field: Field): string {
  return keyOfField(field) ?? t(`editing.field.${field}`);
}

/** Those that hold something, for a feature that has nothing to be compared with. */
export function filledFields({ name, code, attributes }: Feature): Field[] {
  const columns = Object.keys(attributes).flatMap((key) => (attributes[key] ? (`column:${key}` as const) : []));
  return [...(name ? ["name" as const] : []), ...(code ? ["code" as const] : []), "geometry", ...columns];
}

export function vertexDigits(vertex: Vertex, geographic: boolean): string[] {
  const places = AXES.map((axis) => placesOf({ geographic, system: null }, axis));
  return AXES.map((axis, at) => writtenDigits(vertex[axis] ?? NaN, vertex.decimals?.[at] ?? COMPUTED, places[at]!));
}

/** The places of the vertices that `other` does not have, so that one moved among a thousand is the one shown. */
function differing(own: Vertex[], other: Vertex[]): number[] {
  const all = own.map((_, at) => at);
  if (own.length === other.length) return all.filter((at) => !isSameVertex(own[at]!, other[at]!));
  const shortest = Math.min(own.length, other.length);
  let [head, tail] = [0, 0];
  while (head < shortest && isSameVertex(own[head]!, other[head]!)) head++;
  while (head + tail < shortest && isSameVertex(own.at(-1 - tail)!, other.at(-1 - tail)!)) tail++;
  return all.slice(head, own.length - tail);
}

function geometryLines(t: TFunction, { vertices }: Feature, other: Feature | null, geographic: boolean): string[] {
  const axes = geographic ? ["latitude", "longitude", "height"] : AXES;
  const linesOf = (vertex: Vertex) =>
    vertexDigits(vertex, geographic).flatMap((digits, at) =>
      digits ? `${t(`units.short.${axes[at]}`)} ${digits}` : [],
    );
  if (vertices.length === 1) return linesOf(vertices[0]!);
  const shown = differing(vertices, other?.vertices ?? []);
  return [
    t("editing.vertices", { count: vertices.length }),
    ...shown
      .slice(0, MOST_VERTICES)
      .flatMap((at) => [t("editing.vertex", { number: at + 1 }), ...linesOf(vertices[at]!)]),
    ...(shown.length > MOST_VERTICES ? [t("editing.more", { count: shown.length - MOST_VERTICES })] : []),
  ];
}

/** A field's value, a line at a time. Of a geometry, only what differs from `other`. */
export function fieldLines(t: TFunction, field: Field, feature: Feature, other: Feature | null, geographic: boolean) {
  if (field === "geometry") return geometryLines(t, feature, other, geographic);
  if (field === "name" || field === "code") return [feature[field]];
  if (field !== "look") return [photoNameOf(valueOf(feature, keyOfField(field)!))];
  const { group, colour, fill, symbol } = feature.look ?? {};
  return [group, colour, fill, symbol].filter((part) => part !== undefined);
}
