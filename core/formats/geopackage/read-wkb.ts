import { checkRoom, viewOf } from "#core/formats/vector/binary.ts";
import { partsOfTree, type Tree } from "#core/formats/vector/geometry-tree.ts";
import type { Part } from "#core/formats/vector/geometry.ts";
import { READ_LIMITS } from "#core/formats/read-limits.ts";

const [POINT, LINE, POLYGON, CIRCULAR_STRING, TRIANGLE] = [1, 2, 3, 8, 17];
/** In doubles, by the code in a geometry's flags. */
const ENVELOPE_LENGTHS = [0, 4, 6, 6, 8];
const EMPTY = 0x10;

/** A GeoPackage's geometry: a header, then well-known binary. Throws a `RangeError` for one that is not. */
export function geometryOf(blob: Uint8Array): { parts: Part[]; hasMeasures: boolean } {
  const view = viewOf(blob);
  const flags = view.getUint8(3);
  const envelope = ENVELOPE_LENGTHS[(flags >> 1) & 7];
  if (view.getUint16(0) !== 0x4750 || envelope === undefined) throw new RangeError("no geometry");
  let [at, hasMeasures] = [8 + envelope * 8, false];

  function tree(depth: number): Tree {
    if (depth > READ_LIMITS.depth) throw new RangeError("too deep");
    const isLittle = view.getUint8(at++) === 1;
    const word = () => view.getUint32((at += 4) - 4, isLittle);
    const code = word();
    // ISO counts the dimensions in thousands, and older programs mark them in the top bits.
    const thousands = Math.floor((code & 0xffff) / 1000);
    const [type, hasZ, hasM] = [
      (code & 0xffff) % 1000,
      thousands % 2 === 1 || code >>> 31 === 1,
      thousands >= 2 || (code & 0x40000000) !== 0,
    ];
    const size = 8 * (2 + Number(hasZ) + Number(hasM));
    hasMeasures ||= hasM;
    function vertices(count: number): number[] {
      checkRoom(view, at, count * size);
      const numbers: number[] = [];
      for (let nth = 0; nth < count; nth++, at += size)
        numbers.push(
          view.getFloat64(at, isLittle),
          view.getFloat64(at + 8, isLittle),
          hasZ ? view.getFloat64(at + 16, isLittle) : NaN,
          0,
        );
      return numbers;
    }
    if (type === POINT) return { type, paths: [vertices(1)].filter(([east]) => !Number.isNaN(east)), members: [] };
    const count = word();
    checkRoom(view, at, count * 4);
    if (type === LINE || type === CIRCULAR_STRING) return { type, paths: [vertices(count)], members: [] };
    if (type === POLYGON || type === TRIANGLE)
      return { type, paths: Array.from({ length: count }, () => vertices(word())), members: [] };
    return { type, paths: [], members: Array.from({ length: count }, () => tree(depth + 1)) };
  }
  return { parts: flags & EMPTY ? [] : partsOfTree(tree(0)), hasMeasures };
}
