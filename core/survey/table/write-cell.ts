import type { Column } from "#core/survey/columns.ts";
import { writtenDigits } from "#core/survey/digits.ts";
import { decimalsOf, rounded, type Space } from "#core/survey/drawing/space.ts";
import { readDegrees, readLength } from "#core/survey/drawing/typed-numbers.ts";
import { COMPUTED, EXACT, type Feature, type Vertex } from "#core/survey/features.ts";
import { attributeOf, type ColumnKey } from "#core/survey/query.ts";
import { AXES, type Axis, isAxis } from "./cells.ts";
import { type CellProblem, readCell, readNumber, type Spelling } from "./read-cell.ts";

/** A column that can be written to. */
export type Field = Omit<Column, "name"> & { key: ColumnKey; title: string };

export interface Setting {
  space: Space;
  spelling: Spelling;
}

const placesOf = ({ geographic }: Space, axis: Axis) => (geographic && axis !== "height" ? 9 : 3);
const hasOnePosition = ({ shape, vertices }: Feature) => shape === "text" || vertices.length === 1;
const isLevel = ({ vertices }: Feature) => vertices.every(({ height }) => height === vertices[0]!.height);

/** A cell as it is offered for editing or copying. A number from a GIS or CAD file has every digit. */
export function cellText(feature: Feature, key: ColumnKey, space: Space): string {
  if (key === "name" || key === "code") return feature[key];
  if (key === "group") return feature.look?.group ?? "";
  if (!isAxis(key))
    return Object.hasOwn(feature.attributes, attributeOf(key)!) ? feature.attributes[attributeOf(key)!]! : "";
  const vertex = feature.vertices[0]!;
  const [value, decimals] = [vertex[key], decimalsOf(vertex)[AXES.indexOf(key)]!];
  if (value === null || !(hasOnePosition(feature) || (key === "height" && isLevel(feature)))) return "";
  if (decimals !== EXACT) return writtenDigits(value, decimals, placesOf(space, key));
  return String(value).includes("e") ? value.toFixed(20) : String(value);
}

function withAxis(vertex: Vertex, axis: Axis, value: number | null, places: number): Vertex {
  const decimals: Vertex["decimals"] = [...decimalsOf(vertex)];
  decimals[AXES.indexOf(axis)] = places;
  return { ...vertex, [axis]: value, decimals };
}

function withCoordinate(feature: Feature, axis: Axis, typed: string, { space, spelling }: Setting) {
  const { vertices } = feature;
  if (!hasOnePosition(feature)) {
    if (axis !== "height") return "noOnePosition";
    if (!isLevel(feature)) return "heightsVary";
  }
  if (typed.trim() === "") {
    if (axis !== "height") return "needsCoordinate";
    return { ...feature, vertices: vertices.map((vertex) => withAxis(vertex, axis, null, COMPUTED)) };
  }
  const habits = { ...spelling, notation: "degrees" } as const;
  const read =
    space.geographic && axis !== "height"
      ? readDegrees(typed, axis, habits)
      : readLength(typed, space.system?.unit ?? null, habits);
  // The other misreadings are of bearings and of dd.mmss, which a cell does not take.
  if (typeof read === "string") return read as CellProblem;
  const [value, places] = read;
  // A text's second vertex is its size and slope, so it goes along.
  const moved = (vertex: Vertex, i: number) =>
    i === 0 || axis === "height"
      ? withAxis(vertex, axis, value, places)
      : withAxis(vertex, axis, value + (vertex[axis] - vertices[0]![axis]), COMPUTED);
  return { ...feature, vertices: vertices.map(moved) };
}

/** The same object when the text changes nothing. */
export function withCell(feature: Feature, field: Field, typed: string, setting: Setting): Feature | CellProblem {
  const { key } = field;
  const before = cellText(feature, key, setting.space);
  if (typed === before) return feature;
  if (isAxis(key)) return withCoordinate(feature, key, typed, setting);
  const read = readCell(typed, field, setting.spelling);
  if ("problem" in read) return read.problem;
  if (read.value === before) return feature;
  if (key === "name" || key === "code") return { ...feature, [key]: read.value };
  if (key === "group") return { ...feature, look: { ...feature.look, group: read.value || undefined } };
  return { ...feature, attributes: { ...feature.attributes, [attributeOf(key)!]: read.value } };
}

const MOST_PLACES = 12;

function placesIn(number: string): number {
  const [, fraction = "", exponent = 0] = /(?:\.(\d*))?(?:e(.*))?$/.exec(number)!;
  return Math.min(Math.max(fraction.length - Number(exponent), 0), MOST_PLACES * 2);
}

/** Decimal addition, to the places of the finer number. An empty cell and a missing height stay so. */
export function withAdded(
  feature: Feature,
  { key, title }: Field,
  amount: string,
  setting: Setting,
): Feature | CellProblem {
  const [by, places] = [Number(amount), placesIn(amount)];
  if (by === 0) return feature;
  if (key === "height") {
    const raised = (vertex: Vertex) => {
      const own = decimalsOf(vertex)[2];
      if (vertex.height === null) return vertex;
      if (own >= EXACT) return withAxis(vertex, key, rounded(vertex.height + by, 10), own);
      const finer = Math.min(Math.max(own, places), MOST_PLACES);
      return withAxis(vertex, key, rounded(vertex.height + by, finer), finer);
    };
    if (feature.vertices.every(({ height }) => height === null)) return feature;
    return { ...feature, vertices: feature.vertices.map(raised) };
  }
  const before = cellText(feature, key, setting.space);
  if (before === "") return feature;
  const read = readNumber(before, setting.spelling);
  if ("problem" in read) return read.problem;
  const finer = Math.max(places, placesIn(read.value));
  const sum = writtenDigits(rounded(Number(read.value) + by, finer), finer, finer);
  return withCell(feature, { key, title, type: "number" }, sum, setting);
}
