import type { FeatureTable } from "#core/survey/features.ts";
import type { TextColumn } from "#core/survey/text-column.ts";

type Numbers = Float64Array | Uint32Array | Uint8Array;

export function joinArrays<Column extends Numbers>(Column: new (length: number) => Column, parts: Column[]): Column {
  const joined = new Column(parts.reduce((sum, part) => sum + part.length, 0));
  let at = 0;
  for (const part of parts) {
    joined.set(part, at);
    at += part.length;
  }
  return joined;
}

/** Each part starts at zero and has one more entry than it has rows. */
function joinOffsets(parts: Int32Array[]): Int32Array {
  const joined = new Int32Array(parts.reduce((sum, part) => sum + part.length - 1, 1));
  let row = 0;
  for (const part of parts) {
    const base = joined[row]!;
    for (let i = 1; i < part.length; i++) joined[++row] = base + part[i]!;
  }
  return joined;
}

function joinTexts(parts: TextColumn[]): TextColumn {
  return {
    offsets: joinOffsets(parts.map(({ offsets }) => offsets)),
    bytes: joinArrays<Uint8Array>(
      Uint8Array,
      parts.map(({ bytes }) => bytes),
    ),
  };
}

/** One table of batches that have the same attributes. Its ids count from 1. */
export function joinTables(parts: FeatureTable[]): FeatureTable {
  const numbers = (key: "north" | "east" | "height") =>
    joinArrays<Float64Array>(
      Float64Array,
      parts.map((part) => part[key]),
    );
  const bytes = (key: "shapes" | "decimals" | "joins") =>
    joinArrays<Uint8Array>(
      Uint8Array,
      parts.map((part) => part[key]),
    );
  const ids = new Float64Array(parts.reduce((sum, part) => sum + part.count, 0));
  for (let row = 0; row < ids.length; row++) ids[row] = row + 1;
  return {
    count: ids.length,
    ids,
    shapes: bytes("shapes"),
    names: joinTexts(parts.map(({ names }) => names)),
    codes: joinTexts(parts.map(({ codes }) => codes)),
    attributes: (parts[0]?.attributes ?? []).map(({ name }, nth) => ({
      name,
      values: joinTexts(parts.map(({ attributes }) => attributes[nth]!.values)),
    })),
    vertexStarts: joinOffsets(parts.map(({ vertexStarts }) => vertexStarts)),
    north: numbers("north"),
    east: numbers("east"),
    height: numbers("height"),
    decimals: bytes("decimals"),
    joins: bytes("joins"),
  };
}
