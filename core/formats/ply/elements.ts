import type { Source } from "#core/formats/io.ts";
import { cutShort, damaged, viewOf } from "#core/formats/vector/binary.ts";
import { textOf } from "#core/formats/vector/text.ts";
import { Refusal } from "#core/geodesy/refusal.ts";

const TYPES = {
  "char|int8": [1, "getInt8"],
  "uchar|uint8": [1, "getUint8"],
  "short|int16": [2, "getInt16"],
  "ushort|uint16": [2, "getUint16"],
  "int|int32": [4, "getInt32"],
  "uint|uint32": [4, "getUint32"],
  "float|float32": [4, "getFloat32"],
  "double|float64": [8, "getFloat64"],
} as const;
type Type = (typeof TYPES)[keyof typeof TYPES];

interface Property {
  name: string;
  type: Type;
  /** The type of a list's length. */
  counter?: Type;
}

export interface Element {
  name: string;
  count: number;
  properties: Property[];
}

export interface PlyHeader {
  encoding: string;
  elements: Element[];
  comments: string[];
  bodyAt: number;
}

const NEW_LINE = 10;
const WINDOW_BYTES = 2 ** 20;
/** No row is longer, so a row that starts this far from a window's end ends within it. */
const LONGEST_ROW = 2 ** 16;

export async function readHeader(source: Source): Promise<PlyHeader> {
  const bytes = await source.read(0, Math.min(source.size, LONGEST_ROW));
  // An editor may have put a byte order mark before it.
  const bodyAt = /^(?:ï»¿)?\s*ply\s.*?\n[ \t]*end_header[ \t]*\r?\n/s.exec(new TextDecoder("latin1").decode(bytes))?.[0]
    .length;
  if (!bodyAt) throw new Refusal("notThisFormat", { file: source.name, format: "PLY" });
  const { text } = await textOf({ ...source, size: bodyAt, read: async () => bytes.subarray(0, bodyAt) }, undefined);
  const header: PlyHeader = { encoding: "", elements: [], comments: [], bodyAt };
  function typeOf(name = ""): Type {
    const found = Object.entries(TYPES).find(([names]) => names.split("|").includes(name));
    if (!found || header.elements.length === 0) throw damaged(source.name);
    return found[1];
  }
  for (const [word, ...rest] of text.split("\n").map((line) => line.trim().split(/\s+/))) {
    if (word === "format") header.encoding = rest[0] ?? "";
    if (word === "comment") header.comments.push(rest.join(" "));
    if (word === "element") header.elements.push({ name: rest[0] ?? "", count: Number(rest[1]), properties: [] });
    if (word !== "property") continue;
    const property = {
      name: rest.at(-1)!.toLowerCase(),
      type: typeOf(rest.at(-2)),
      counter: rest[0] === "list" ? typeOf(rest[1]) : undefined,
    };
    header.elements.at(-1)!.properties.push(property);
  }
  if (
    !/^(?:ascii|binary_(?:little|big)_endian)$/.test(header.encoding) ||
    !header.elements.every(({ count }) => Number.isInteger(count) && count >= 0)
  )
    throw damaged(source.name);
  if (header.elements.some(({ count }) => count > source.size)) throw cutShort(source.name);
  return header;
}

/** `values` has a number for each property, and `lists` the items of those that are lists. Both are reused. */
export type OnRow = (element: Element, values: Float64Array, lists: number[][]) => void;

/** Hands over every row, and pauses after each window of the file. */
export async function* readRows(
  source: Source,
  { encoding, elements, bodyAt }: PlyHeader,
  onRow: OnRow,
): AsyncGenerator<void> {
  const isLittle = encoding === "binary_little_endian";
  let [start, at] = [bodyAt, 0];
  let bytes: Uint8Array = new Uint8Array();
  let [view, text] = [viewOf(bytes), ""];
  let [lineEnds, isRowStart] = [0, true];
  function skipBlanks(): void {
    for (; bytes[at]! <= 32; at++) if (bytes[at] === NEW_LINE && !isRowStart) lineEnds++;
  }
  function nextWord(): number {
    skipBlanks();
    isRowStart = false;
    const from = at;
    while (bytes[at]! > 32) at++;
    if (from === at) throw cutShort(source.name);
    return Number(text.slice(from, at));
  }
  function nextValue([size, getter]: Type): number {
    if ((at += size) > bytes.length) throw cutShort(source.name);
    return view[getter](at - size, isLittle);
  }
  const next = encoding === "ascii" ? nextWord : nextValue;

  for (const element of elements) {
    const { count, properties } = element;
    const [values, lists] = [new Float64Array(properties.length), properties.map((): number[] => [])];
    for (let row = 0; row < count; row++) {
      if (at + LONGEST_ROW > bytes.length && start + bytes.length < source.size) {
        yield;
        [start, at] = [start + at, 0];
        view = viewOf((bytes = await source.read(start, Math.min(WINDOW_BYTES, source.size - start))));
        if (encoding === "ascii") text = new TextDecoder("latin1").decode(bytes).replaceAll(",", ".");
      }
      [lineEnds, isRowStart] = [0, true];
      for (let nth = 0; nth < properties.length; nth++) {
        const { type, counter } = properties[nth]!;
        values[nth] = next(counter ?? type);
        if (!counter) continue;
        lists[nth]!.length = 0;
        for (let item = 0; item < values[nth]!; item++) lists[nth]!.push(next(type));
      }
      if (encoding === "ascii") {
        // One value too many or too few would put every later one in the wrong column.
        const isOnOneLine = lineEnds === 0;
        skipBlanks();
        if (!isOnOneLine || (lineEnds === 0 && at < bytes.length))
          throw new Refusal("terrain.plyRow", { element: element.name.slice(0, 60), row: row + 1 });
      }
      onRow(element, values, lists);
    }
  }
  yield;
}
