import { Refusal } from "#core/geodesy/refusal.ts";
import { bytesOf } from "#core/survey/bytes-of.ts";
import { emptyBox, outlineOfBox, type Packing, widen } from "./bulk.ts";
import { classOf, isInDegrees, METRES_PER_DEGREE, WORDS } from "./cloud.ts";
import { type Box, type CloudManifest, MANIFEST_VERSION, type Triple } from "./manifest.ts";
import { concatenated, Heap, POINTS_IN_MEMORY } from "./point-heap.ts";

export interface CloudSource extends Pick<CloudManifest, "scale" | "offset" | "hasColour" | "count"> {
  /** Runs of at most `count` points in all. Each is the reader's to reuse once the next is asked for. */
  batches: () => AsyncIterable<Int32Array>;
}

/** A node keeps one point for each of this many cells along each side, and hands the rest down. */
const CELLS = 128;
const LEAF_POINTS = 30_000;
const DEEPEST = 20;
const SAMPLES = 20_000;
const KEPT = 8;

/** A cube, in steps of the scale along each axis. */
interface Cube {
  corner: Triple;
  sides: Triple;
}

/** Buffers for every node in turn: collecting new ones would take longer than the sorting. */
interface Workspace {
  taken: Uint8Array;
  places: Uint8Array;
  sorted: Int32Array;
}

/** Sorts `words` in place, and gives its stretches: the eight children and, last, the points that stay. */
function divided(words: Int32Array, { corner, sides }: Cube, { taken, places, sorted }: Workspace): Int32Array[] {
  const [west, south, bottom] = corner;
  const [perEast, perNorth, perUp] = sides.map((side) => CELLS / side) as Triple;
  const counts = new Int32Array(KEPT + 1);
  for (let nth = 0, at = 0; at < words.length; nth++, at += WORDS) {
    const x = Math.min(((words[at]! - west) * perEast) | 0, CELLS - 1);
    const y = Math.min(((words[at + 1]! - south) * perNorth) | 0, CELLS - 1);
    const z = Math.min(((words[at + 2]! - bottom) * perUp) | 0, CELLS - 1);
    const cell = (z * CELLS + y) * CELLS + x;
    const place = taken[cell] ? Number(x >= CELLS / 2) + 2 * Number(y >= CELLS / 2) + 4 * Number(z >= CELLS / 2) : KEPT;
    taken[cell] = 1;
    counts[(places[nth] = place)]!++;
  }
  const ends = new Int32Array(KEPT + 1);
  for (let place = 1; place <= KEPT; place++) ends[place] = ends[place - 1]! + counts[place - 1]! * WORDS;
  for (let nth = 0, at = 0; at < words.length; nth++, at += WORDS) {
    const to = ends[places[nth]!]!;
    ends[places[nth]!] = to + WORDS;
    for (let word = 0; word < WORDS; word++) sorted[to + word] = words[at + word]!;
  }
  words.set(sorted.subarray(0, words.length));
  return Array.from(ends, (end, place) => words.subarray(end - counts[place]! * WORDS, end));
}

function widenBy(box: Box, words: Int32Array): void {
  for (let at = 0; at < words.length; at += WORDS) widen(box, words[at]!, words[at + 1]!, words[at + 2]!);
}

/** Reads the file once. A header's bounds are not trusted, since a wrong one would put points outside the tree. */
async function survey(source: CloudSource, { scratch, onProgress }: Packing) {
  const heap = new Heap(source.count > POINTS_IN_MEMORY ? scratch : null);
  const [box, classes, heights, intensities] = [emptyBox(), new Float64Array(256), [] as number[], [] as number[]];
  const every = Math.ceil(source.count / SAMPLES);
  for await (const words of source.batches()) {
    widenBy(box, words);
    for (let at = 0, nth = heap.count; at < words.length; at += WORDS, nth++) {
      classes[classOf(words[at + 3]!)]!++;
      if (nth % every > 0) continue;
      heights.push(words[at + 2]! * source.scale[2] + source.offset[2]);
      intensities.push(words[at + 4]!);
    }
    await heap.add(source.count > POINTS_IN_MEMORY ? words : words.slice());
    onProgress?.((0.5 * heap.count) / source.count);
  }
  const bulkOf = (values: number[]) =>
    [0.005, 0.995].map((share) => values.sort((a, b) => a - b)[Math.round(share * (values.length - 1))]!) as [
      number,
      number,
    ];
  const counted = [...classes.entries()].filter(([, count]) => count > 0);
  return { heap, box, facts: { heights: bulkOf(heights), intensities: bulkOf(intensities), classes: counted } };
}

/** Memory stays the same whatever the cloud's size. Coordinates keep the file's own steps, so none moves. */
export async function packCloud(source: CloudSource, packing: Packing): Promise<CloudManifest> {
  const { heap: all, box: extent, facts } = await survey(source, packing);
  if (all.count === 0) throw new Refusal("noPointsRead");
  const { scale, offset, hasColour } = source;
  const inGrid = (box: Box) => box.map((steps, at) => steps * scale[at % 3]! + offset[at % 3]!) as Box;
  const lengths = scale.map(
    (step, axis) => step * (axis < 2 && isInDegrees(inGrid(extent), scale) ? METRES_PER_DEGREE : 1),
  );
  const side = Math.max(...lengths.map((length, axis) => (extent[axis + 3]! - extent[axis]! + 1) * length));
  const nodes: CloudManifest["nodes"] = [];
  // A node that fits stays in the room until all below it are built.
  const room = new Int32Array(Math.min(all.count, POINTS_IN_MEMORY) * WORDS);
  const workspace = {
    taken: new Uint8Array(CELLS ** 3),
    places: new Uint8Array(room.length / WORDS),
    sorted: new Int32Array(room.length),
  };
  let written = 0;
  const report = () => packing.onProgress?.(0.5 + (0.5 * written) / all.count);

  /** Returns the box of all that lies below it. */
  async function build(heap: Heap, cube: Cube, depth: number): Promise<Box> {
    const isLeaf = heap.count <= LEAF_POINTS || depth === DEEPEST;
    const children = Array.from({ length: 8 }, () => new Heap(heap.count > POINTS_IN_MEMORY ? packing.scratch : null));
    const [kept, box] = [[] as Int32Array[], emptyBox()];
    if (!isLeaf) workspace.taken.fill(0);
    for await (const words of heap.drain(room)) {
      const parts = isLeaf ? [words] : divided(words, cube, workspace);
      kept.push(parts.pop()!.slice());
      for (const [octant, part] of parts.entries()) await children[octant]!.add(part);
      report();
    }
    const own = concatenated(kept.splice(0));
    widenBy(box, own);
    written += own.length / WORDS;
    const node = {
      span: await packing.add(bytesOf(own)),
      box,
      spacing: side / 2 ** depth / CELLS,
      children: [] as number[],
    };
    nodes.push(node);
    const sides = cube.sides.map((each) => each / 2) as Triple;
    for (const [octant, child] of children.entries()) {
      if (child.count === 0) continue;
      node.children.push(nodes.length);
      const corner = cube.corner.map((start, axis) => start + ((octant >> axis) & 1) * sides[axis]!) as Triple;
      const [x, y, z, ...far] = await build(child, { corner, sides }, depth + 1);
      widen(box, x, y, z);
      widen(box, ...far);
    }
    node.box = inGrid(box);
    return box;
  }

  await build(
    all,
    { corner: extent.slice(0, 3) as Triple, sides: lengths.map((length) => side / length) as Triple },
    0,
  );
  const outline = outlineOfBox(nodes[0]!.box);
  return {
    kind: "cloud",
    version: MANIFEST_VERSION,
    outline,
    count: all.count,
    scale,
    offset,
    hasColour,
    ...facts,
    nodes,
  };
}
