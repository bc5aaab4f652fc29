import type { TFunction } from "i18next";
import { writtenDigits } from "#core/survey/digits.ts";
import { cornersOf } from "#core/survey/drawing/paths.ts";
import { samePlace } from "#core/survey/drawing/space.ts";
import { type Field, isSameVertex, keyOfField, valueOf } from "#core/survey/editing/merge.ts";
import { COMPUTED, EXACT, type Feature, type Vertex } from "#core/survey/features.ts";
import { photoNameOf } from "#core/survey/photos.ts";
import { AXES, placesOf } from "#src/ui/coordinates.ts";

export const titleOf = (feature: Feature): string => feature.name || feature.code || `#${feature.id}`;

/** Those that hold something, for a feature that has nothing to be compared with. */
export function filledFields({ name, code, attributes }: Feature): Field[] {
  const columns = Object.keys(attributes).flatMap((key) => (attributes[key] ? (`column:${key}` as const) : []));
  return [...(name ? ["name" as const] : []), ...(code ? ["code" as const] : []), "geometry", ...columns];
}

/** The places of the vertices that `other` does not have, so that one moved among a thousand is the one shown. */
function differing(own: Vertex[], other: Vertex[], isSame: typeof isSameVertex): number[] {
  const all = own.map((_, at) => at);
  if (own.length === other.length) return all.filter((at) => !isSame(own[at]!, other[at]!));
  const shortest = Math.min(own.length, other.length);
  let [head, tail] = [0, 0];
  while (head < shortest && isSame(own[head]!, other[head]!)) head++;
  while (head + tail < shortest && isSame(own.at(-1 - tail)!, other.at(-1 - tail)!)) tail++;
  return all.slice(head, own.length - tail);
}

/** A line of a comparison, with a value for each of its features. */
export interface Row {
  title: string;
  values: string[];
  /** The two features agree, however they spell it. */
  same: boolean;
  /** How many vertices it stands for, that are not listed. */
  unlisted?: number;
}

const isSameValue = (a: Vertex, b: Vertex) =>
  samePlace(a, b) && a.height === b.height && (a.join ?? "continue") === (b.join ?? "continue");

const rowOf = (title: string, values: string[]): Row => ({ title, values, same: values[0] === values[1] });

function geometryRows(t: TFunction, features: Feature[], geographic: boolean, most: number): Row[] {
  const names = geographic ? ["latitude", "longitude", "height"] : AXES;
  const corners = features.map(cornersOf);
  const isPoint = corners.every(({ length }) => length === 1);
  const differingBy = (isSame: typeof isSameVertex) =>
    corners.map((each, at) => differing(each, corners[1 - at] ?? [], isSame));
  // Vertices that are only spelt differently are listed, as they are spelt, when nothing else differs.
  const moved = differingBy(isSameValue);
  const respelt = moved.flat().length === 0;
  const own = (respelt ? differingBy(isSameVertex) : moved).map((each) => new Set(each));
  const places = isPoint ? [0] : [...new Set(own.flatMap((each) => [...each]))].sort((a, b) => a - b);

  const rows = places.slice(0, most).flatMap((place) =>
    AXES.map((axis, i): Row => {
      const vertices = corners.map((each, at) => (isPoint || own[at]!.has(place) ? each[place] : undefined));
      const numbers = vertices.map((vertex) => vertex?.[axis] ?? NaN);
      const usual = placesOf({ geographic, system: null }, axis);
      const values = vertices.map((vertex, at) => {
        const written = vertex?.decimals?.[i] ?? COMPUTED;
        return writtenDigits(numbers[at]!, respelt || written >= EXACT ? written : Math.max(written, usual), usual);
      });
      const same = numbers[0] === numbers[1];
      const name = t(`units.short.${names[i]}`);
      // Rounding must not make two numbers look alike.
      const hidesGap = !same && values[0] !== "" && values[0] === values[1];
      return { title: isPoint ? name : `${name} ${place + 1}`, values: hidesGap ? numbers.map(String) : values, same };
    }),
  );
  const filled = rows.filter(({ values }) => values.some(Boolean));
  if (isPoint) return filled;
  const unlisted = places.length - most;
  return [
    rowOf(
      t("editing.field.vertices"),
      corners.map(({ length }) => String(length)),
    ),
    ...filled,
    ...(unlisted > 0 ? [{ ...rowOf(t("editing.moreVertices", { amount: unlisted }), []), unlisted }] : []),
  ];
}

function lookText({ look }: Feature): string {
  const { image: _image, ...rest } = look ?? {};
  return Object.values(rest).join(" ");
}

/** Of a geometry, the first `most` vertices that differ, each coordinate under its vertex's number. */
export function rowsOf(t: TFunction, field: Field, features: Feature[], geographic: boolean, most: number): Row[] {
  if (field === "geometry") return geometryRows(t, features, geographic, most);
  const key = keyOfField(field);
  if (key !== null)
    return [
      rowOf(
        key,
        features.map((feature) => photoNameOf(valueOf(feature, key))),
      ),
    ];
  const values = features.map((feature) => (field === "name" || field === "code" ? feature[field] : lookText(feature)));
  return [rowOf(t(`editing.field.${field}`), values)];
}
