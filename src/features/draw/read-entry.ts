import { areaCheck } from "#core/geodesy/outside-area.ts";
import { type Aimed, aimedAtSnap, aimedAtTyped } from "#core/survey/drawing/aiming.ts";
import type { Written } from "#core/survey/drawing/move.ts";
import type { Snap } from "#core/survey/drawing/snap.ts";
import { decimalsOf, type Space } from "#core/survey/drawing/space.ts";
import { vertexAlong } from "#core/survey/drawing/split-line.ts";
import { type Habits, type Misread, readLength } from "#core/survey/drawing/typed-numbers.ts";
import {
  type FieldName,
  readCoordinates,
  readLeg,
  readOffsets,
  type Reading,
} from "#core/survey/drawing/typed-vertex.ts";
import { boundsAt, doubter } from "#core/survey/far.ts";
import type { Bounds, Feature, Vertex } from "#core/survey/features.ts";
import type { Bench } from "./use-bench.ts";

export type Mode = "coordinates" | "point" | "leg" | "offsets" | "along";
export type EntryField = FieldName | "point" | "along";
export type Texts = Partial<Record<EntryField, string>>;

export const FIELDS: Record<Mode, EntryField[]> = {
  coordinates: ["north", "east", "height"],
  point: ["point"],
  leg: ["bearing", "distance", "rise"],
  offsets: ["northward", "eastward", "rise"],
  along: ["along"],
};

export const isRelative = (mode: Mode): boolean => mode === "leg" || mode === "offsets";

export interface EntryInput {
  mode: Mode;
  texts: Texts;
  habits: Habits;
  bench: Pick<Bench, "space" | "sheet">;
  /** Where the project has data, in the layer's numbers. */
  sites: Bounds[];
  /** The system that coordinates are typed in. */
  typedIn: Space;
  /** The point that the typed name means. */
  named: Snap | null;
  from: Vertex | null;
  /** The vertex whose values the fields began with, and how they were spelt. */
  shown?: { vertex: Vertex; texts: Texts };
  line?: Feature;
}

export interface Entry {
  aimed: Aimed | null;
  /** What a bearing or offsets were counted from. */
  from: Vertex | null;
  rise?: Written;
  misread: Partial<Record<EntryField, Misread | "pastEnd">>;
  warning?: "outside" | "outsideArea" | "noHeightToRise";
  /** It is not to be used unasked. `distance` is to the project's data, where that can be told. */
  doubt?: { distance: number | null; swapFits: boolean };
}

/** A field that was not touched keeps the stored number, of which it may show only a rounding. */
function withUntouched(typed: Vertex, texts: Texts, shown: NonNullable<EntryInput["shown"]>): Vertex {
  const [north, east, height] = (["north", "east", "height"] as const).map((axis) =>
    texts[axis] === shown.texts[axis] ? shown.vertex : typed,
  ) as [Vertex, Vertex, Vertex];
  const decimals: Vertex["decimals"] = [decimalsOf(north)[0], decimalsOf(east)[1], decimalsOf(height)[2]];
  return { north: north.north, east: east.east, height: height.height, decimals };
}

function readFields({ mode, texts, habits, bench, typedIn, named, from, shown, line }: EntryInput): Entry {
  const { space, sheet } = bench;
  const atPoint = named && aimedAtSnap(named, space);
  const entryOf = ({ vertex, ...rest }: Reading, given: Space, origin: Vertex | null = null): Entry => {
    const aimed = vertex && aimedAtTyped(vertex, given, space, sheet);
    const stray = aimed && given.system && areaCheck(given.system, space.system ?? given.system)(vertex).length > 0;
    return { ...rest, aimed, from: origin, warning: stray ? "outsideArea" : vertex && !aimed ? "outside" : undefined };
  };

  if (mode === "point")
    return { aimed: atPoint, from: null, misread: {}, warning: named && !atPoint ? "outside" : undefined };
  if (mode === "coordinates") {
    const { vertex, misread } = readCoordinates(typedIn, texts, habits);
    return entryOf({ vertex: vertex && shown ? withUntouched(vertex, texts, shown) : vertex, misread }, typedIn);
  }
  if (mode === "along") {
    const length = texts.along?.trim() ? readLength(texts.along, space.system?.unit ?? null, habits) : null;
    const vertex = Array.isArray(length) && line ? vertexAlong(space, line, length[0]) : null;
    const along = typeof length === "string" ? length : length && !vertex ? "pastEnd" : undefined;
    return { ...entryOf({ vertex, misread: {} }, space), misread: { along } };
  }
  const origin = texts.point?.trim() ? (atPoint?.vertex ?? null) : from;
  if (!origin) return { aimed: null, from: null, misread: {} };
  const entry = entryOf((mode === "leg" ? readLeg : readOffsets)(space, origin, texts, habits), space, origin);
  // What was done to the point that it counts from holds for this vertex too.
  if (entry.aimed && atPoint) entry.aimed.converted = atPoint.converted;
  return entry.aimed && texts.rise?.trim() && origin.height === null ? { ...entry, warning: "noHeightToRise" } : entry;
}

export const withAxesSwapped = (texts: Texts): Texts => ({ ...texts, north: texts.east, east: texts.north });

export function readEntry(input: EntryInput): Entry {
  const { mode, texts, bench, sites } = input;
  const entry = readFields(input);
  if (mode === "point" || mode === "along") return entry;
  const swapped = mode === "coordinates" ? readFields({ ...input, texts: withAxesSwapped(texts) }) : null;
  const [spot, other] = [entry.aimed?.vertex, swapped?.aimed?.vertex ?? null];
  const from = entry.from ?? input.from;
  const known = sites.length === 0 && from ? [boundsAt(from)] : sites;
  const { isNear, doubtOf } = doubter(bench.space, known);
  if (spot && known.length > 0) return { ...entry, doubt: doubtOf(spot, other, from) ?? undefined };

  // With no data to go by, there is only the area that the system is meant for.
  const swapFits = known.length > 0 ? isNear(other) : other !== null && !swapped?.warning;
  const doubted = spot ? entry.warning === "outsideArea" : swapFits;
  return doubted ? { ...entry, doubt: { distance: null, swapFits } } : entry;
}
