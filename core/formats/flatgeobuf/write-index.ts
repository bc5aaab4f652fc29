/** The packed Hilbert R-tree of FlatGeobuf. A box is four numbers: west, south, east, north. */
export const NODE_SIZE = 16;
const NODE_BYTES = 40;
const NODES_PER_CHUNK = 4096;
const SIDE = 2 ** 16 - 1;

/** How far along a Hilbert curve over a grid of 65,536 by 65,536 a cell lies. */
function hilbert(x: number, y: number): number {
  let distance = 0;
  for (let bit = 15; bit >= 0; bit--) {
    const right = (x >> bit) & 1;
    const up = (y >> bit) & 1;
    distance = (distance << 2) | ((3 * right) ^ up);
    // The lower quadrants are mirrored in a diagonal. Masks do it, since a branch here is mispredicted half the time.
    const flip = -(right & (up ^ 1));
    const swap = (x ^ y) & (up - 1);
    x ^= swap ^ flip;
    y ^= swap ^ flip;
  }
  return distance >>> 0;
}

/** The items in the order of the curve through their boxes' middles. */
export function hilbertOrder(boxes: Float64Array, [west = 0, south = 0, east = 0, north = 0]: number[]): Uint32Array {
  const count = boxes.length / 4;
  const [xScale, yScale] = [SIDE / (east - west || 1), SIDE / (north - south || 1)];
  // The distance above the item's number in one integer, so that the engine's own sort does the work.
  const halves = new Uint32Array(2 * count);
  for (let i = 0; i < count; i++) {
    const x = ((boxes[4 * i]! + boxes[4 * i + 2]!) / 2 - west) * xScale;
    const y = ((boxes[4 * i + 1]! + boxes[4 * i + 3]!) / 2 - south) * yScale;
    halves[2 * i] = i;
    halves[2 * i + 1] = hilbert(x | 0, y | 0);
  }
  new BigUint64Array(halves.buffer).sort();
  const order = new Uint32Array(count);
  for (let i = 0; i < count; i++) order[i] = halves[2 * i]!;
  return order;
}

function parentsOf(children: Float64Array): Float64Array {
  const parents = new Float64Array(4 * Math.ceil(children.length / 4 / NODE_SIZE));
  for (let at = 0; at < children.length; at++) {
    const [child, edge] = [at >> 2, at & 3];
    const to = 4 * Math.floor(child / NODE_SIZE) + edge;
    const value = children[at]!;
    if (child % NODE_SIZE === 0 || (edge < 2 ? value < parents[to]! : value > parents[to]!)) parents[to] = value;
  }
  return parents;
}

/** The root first. A leaf points to its feature's bytes, and any other node to its first child. */
export function* indexChunks(boxes: Float64Array, sizes: Uint32Array, order: Uint32Array): Generator<Uint8Array> {
  const leaves = new Float64Array(boxes.length);
  for (let at = 0; at < leaves.length; at++) leaves[at] = boxes[4 * order[at >> 2]! + (at & 3)]!;
  const levels: Float64Array[] = [leaves];
  do levels.unshift(parentsOf(levels[0]!));
  while (levels[0]!.length > 4);

  let nodesBefore = 0;
  for (const level of levels) {
    const count = level.length / 4;
    nodesBefore += count;
    let target = level === leaves ? 0 : nodesBefore;
    for (let first = 0; first < count; first += NODES_PER_CHUNK) {
      const view = new DataView(new ArrayBuffer(NODE_BYTES * Math.min(NODES_PER_CHUNK, count - first)));
      for (let node = first, at = 0; at < view.byteLength; node++, at += NODE_BYTES) {
        for (let edge = 0; edge < 4; edge++) view.setFloat64(at + 8 * edge, level[4 * node + edge]!, true);
        view.setUint32(at + 32, target % 2 ** 32, true);
        view.setUint32(at + 36, Math.floor(target / 2 ** 32), true);
        target += level === leaves ? sizes[order[node]!]! : NODE_SIZE;
      }
      yield new Uint8Array(view.buffer);
    }
  }
}
