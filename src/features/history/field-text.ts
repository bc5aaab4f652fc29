import type { TFunction } from "i18next";
import { writtenDigits } from "#core/survey/digits.ts";
import { type Field, isSameVertex, keyOfField, valueOf } from "#core/survey/editing/merge.ts";
import { COMPUTED, type Feature, type Vertex } from "#core/survey/features.ts";
import { photoNameOf } from "#core/survey/photos.ts";
import { AXES, placesOf } from "#src/ui/coordinates.ts";

const MOST_VERTICES = 4;

export const titleOf = (feature: Feature): string => feature.name || feature.code || `#${feature.id}`;

/** Those that hold something, for a feature that has nothing to be compared with. */
export function filledFields({ name, code, attributes }: Feature): Field[] {
  const columns = Object.keys(attributes).flatMap((key) => (attributes[key] ? (`column:${key}` as const) : []));
  return [...(name ? ["name" as const] : []), ...(code ? ["code" as const] : []), "geometry", ...columns];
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

/** A line of a comparison, with a value for each of its features. */
export interface Row {
  title: string;
  values: string[];
}

function geometryRows(t: TFunction, features: Feature[], geographic: boolean): Row[] {
  const names = geographic ? ["latitude", "longitude", "height"] : AXES;
  const isPoint = features.every(({ vertices }) => vertices.length === 1);
  const own = features.map(({ vertices }, at) => differing(vertices, features[1 - at]?.vertices ?? []));
  const places = isPoint ? [0] : [...new Set(own.flat())].sort((a, b) => a - b);

  const rows = places.slice(0, MOST_VERTICES).flatMap((place) =>
    AXES.map((axis, i): Row => {
      const values = features.map(({ vertices }, at) => {
        const vertex = isPoint || own[at]!.includes(place) ? vertices[place] : undefined;
        return writtenDigits(
          vertex?.[axis] ?? NaN,
          vertex?.decimals?.[i] ?? COMPUTED,
          placesOf({ geographic, system: null }, axis),
        );
      });
      const name = t(`units.short.${names[i]}`);
      return { title: isPoint ? name : `${name} ${place + 1}`, values };
    }),
  );
  const counts = {
    title: t("editing.field.vertices"),
    values: features.map(({ vertices }) => String(vertices.length)),
  };
  const more = { title: t("editing.more", { count: places.length - MOST_VERTICES }), values: features.map(() => "…") };
  const filled = rows.filter(({ values }) => values.some(Boolean));
  return isPoint ? filled : [counts, ...filled, ...(places.length > MOST_VERTICES ? [more] : [])];
}

function lookText({ look }: Feature): string {
  const { image: _image, ...rest } = look ?? {};
  return Object.values(rest).join(" ");
}

/** Of a geometry, only the vertices that differ, each coordinate under its vertex's number. */
export function rowsOf(t: TFunction, field: Field, features: Feature[], geographic: boolean): Row[] {
  if (field === "geometry") return geometryRows(t, features, geographic);
  const key = keyOfField(field);
  if (key !== null) return [{ title: key, values: features.map((feature) => photoNameOf(valueOf(feature, key))) }];
  const values = features.map((feature) => (field === "name" || field === "code" ? feature[field] : lookText(feature)));
  return [{ title: t(`editing.field.${field}`), values }];
}
