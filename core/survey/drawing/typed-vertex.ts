import { COMPUTED, type Vertex } from "#core/survey/features.ts";
import { NO_RISE, offsetFrom, sum, type Written } from "./move.ts";
import { decimalsOf, endOfLeg, type Space } from "./space.ts";
import { type Habits, type Misread, readBearing, readDegrees, readLength } from "./typed-numbers.ts";

export type FieldName = "north" | "east" | "height" | "bearing" | "distance" | "rise" | "northward" | "eastward";
export type Fields = Partial<Record<FieldName, string>>;

/** `vertex` is null while a field is wrong, or one that is needed is empty. */
export interface Reading {
  vertex: Vertex | null;
  /** The typed change of height, which a move applies even where its base has none. */
  rise?: Written;
  misread: Partial<Record<FieldName, Misread>>;
}

function reader(fields: Fields, space: Space, habits: Habits) {
  const misread: Reading["misread"] = {};
  function read<Value>(name: FieldName, parse: (text: string) => Value | Misread): Value | null {
    const text = fields[name]?.trim();
    const value = text ? parse(text) : null;
    if (typeof value !== "string") return value;
    misread[name] = value as Misread;
    return null;
  }
  const unit = space.system?.unit ?? null;
  return {
    read,
    length: (name: FieldName) => read<Written>(name, (text) => readLength(text, unit, habits)),
    misread,
    clean: () => Object.keys(misread).length === 0,
  };
}

/** The digits stay as they were typed. */
export function readCoordinates(space: Space, fields: Fields, habits: Habits): Reading {
  const { read, length, misread, clean } = reader(fields, space, habits);
  const [north, east] = (["north", "east"] as const).map((axis) =>
    space.geographic ? read<Written>(axis, (text) => readDegrees(text, axis, habits)) : length(axis),
  );
  const height = length("height");
  if (!north || !east || !clean()) return { vertex: null, misread };
  const decimals: Vertex["decimals"] = [north[1], east[1], height?.[1] ?? COMPUTED];
  return { vertex: { north: north[0], east: east[0], height: height?.[0] ?? null, decimals }, misread };
}

/** It has a height only where a rise is typed and `from` has one: level ground is not assumed. */
function risen(from: Vertex, end: Vertex, rise: Written | null, misread: Reading["misread"]): Reading {
  if (!rise || from.height === null) return { vertex: end, rise: rise ?? NO_RISE, misread };
  const [height, places] = sum([from.height, decimalsOf(from)[2]], rise);
  const [north, east] = decimalsOf(end);
  return { vertex: { ...end, height, decimals: [north, east, places] }, rise, misread };
}

export function readLeg(space: Space, from: Vertex, fields: Fields, habits: Habits): Reading {
  const { read, length, misread, clean } = reader(fields, space, habits);
  const bearing = read<number>("bearing", (text) => readBearing(text, habits));
  const [distance, rise] = [length("distance"), length("rise")];
  if (distance && distance[0] <= 0) misread.distance = "notPositive";
  if (bearing === null || !distance || !clean()) return { vertex: null, misread };
  // Due north, east, south or west, written digits stay written.
  const toward = (quarter: number): Written => [
    (bearing === quarter ? 1 : bearing === quarter + 180 ? -1 : 0) * distance[0],
    distance[1],
  ];
  const end =
    bearing % 90 === 0 && !space.geographic
      ? offsetFrom(space, from, toward(0), toward(90))
      : endOfLeg(space, from, { bearing, distance: distance[0] });
  return risen(from, end, rise, misread);
}

export function readOffsets(space: Space, from: Vertex, fields: Fields, habits: Habits): Reading {
  const { length, misread, clean } = reader(fields, space, habits);
  const [north, east, rise] = [length("northward"), length("eastward"), length("rise")];
  if ((!north && !east && !rise) || !clean()) return { vertex: null, misread };
  return risen(from, offsetFrom(space, from, north ?? [0, 0], east ?? [0, 0]), rise, misread);
}
