/** The packed Hilbert R-tree of FlatGeobuf. A box is four numbers: west, south, east, north. */
export const NODE_SIZE = 16;
const NODE_BYTES = 40;
const NODES_PER_CHUNK = 32_768;
const SIDE = 2 ** 16 - 1;

/**
 * Four steps of a Hilbert curve at once. By the curve's turn so far (swapped 1, flipped 2) and four bits each of x and
 * y: the turn afterwards, above eight bits of distance.
 */
const STEPS = Uint16Array.from({ length: 1024 }, (_, key) => {
  let [turn, distance] = [key >> 8, 0];
  for (let bit = 3; bit >= 0; bit--) {
    const [x, y] = [4 + bit, bit].map((shift) => ((key >> shift) & 1) ^ (turn >> 1)) as [number, number];
    const [right, up] = turn & 1 ? [y, x] : [x, y];
    distance = (distance << 2) | ((3 * right) ^ up);
    // The lower quadrants are mirrored in a diagonal.
    if (!up) turn ^= right ? 3 : 1;
  }
  return (turn << 8) | distance;
});

/** How far along a Hilbert curve over a grid of 65,536 by 65,536 a cell lies. */
function hilbert(x: number, y: number): number {
  let distance = 0;
  for (let shift = 12, step = 0; shift >= 0; shift -= 4) {
    step = STEPS[(step & 0x300) | (((x >> shift) & 15) << 4) | ((y >> shift) & 15)]!;
    distance = (distance << 8) | (step & 255);
  }
  return distance;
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
  for (let child = 0; child < children.length / 4; child++) {
    const parent = Math.floor(child / NODE_SIZE);
    for (let edge = 0; edge < 4; edge++) {
      const value = children[4 * child + edge]!;
      const held = child % NODE_SIZE === 0 ? value : parents[4 * parent + edge]!;
      parents[4 * parent + edge] = edge < 2 ? Math.min(held, value) : Math.max(held, value);
    }
  }
  return parents;
}

function nodeBytes(boxes: Float64Array, targets: Float64Array, first: number, end: number): Uint8Array {
  const view = new DataView(new ArrayBuffer(NODE_BYTES * (end - first)));
  for (let node = first, at = 0; node < end; node++, at += NODE_BYTES) {
    for (let edge = 0; edge < 4; edge++) view.setFloat64(at + 8 * edge, boxes[4 * node + edge]!, true);
    view.setUint32(at + 32, targets[node]! >>> 0, true);
    view.setUint32(at + 36, Math.floor(targets[node]! / 2 ** 32), true);
  }
  return new Uint8Array(view.buffer);
}

function leavesOf(boxes: Float64Array, sizes: Uint32Array, order: Uint32Array) {
  const leaves = { boxes: new Float64Array(boxes.length), targets: new Float64Array(order.length) };
  for (let node = 0, offset = 0; node < order.length; node++) {
    const item = order[node]!;
    for (let edge = 0; edge < 4; edge++) leaves.boxes[4 * node + edge] = boxes[4 * item + edge]!;
    leaves.targets[node] = offset;
    offset += sizes[item]!;
  }
  return leaves;
}

/** The root first. A leaf points to its feature's bytes, and any other node to its first child. */
export function* indexChunks(boxes: Float64Array, sizes: Uint32Array, order: Uint32Array): Generator<Uint8Array> {
  const leaves = leavesOf(boxes, sizes, order);
  const levels: Float64Array[] = [leaves.boxes];
  do levels.unshift(parentsOf(levels[0]!));
  while (levels[0]!.length > 4);

  let nextLevel = 0;
  for (const level of levels) {
    const length = level.length / 4;
    nextLevel += length;
    const targets =
      level === leaves.boxes
        ? leaves.targets
        : Float64Array.from({ length }, (_, node) => nextLevel + NODE_SIZE * node);
    for (let first = 0; first < length; first += NODES_PER_CHUNK)
      yield nodeBytes(level, targets, first, Math.min(first + NODES_PER_CHUNK, length));
  }
}
