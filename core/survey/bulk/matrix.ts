import { emptyBox, widen } from "./bulk.ts";
import type { Box, Triple } from "./manifest.ts";

/** 4 by 4 and affine, column by column. */
export type Matrix = number[];

export const translation = ([x, y, z]: Triple): Matrix => [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, x, y, z, 1];
export const IDENTITY = translation([0, 0, 0]);
/** glTF has Y up, and a survey Z. */
export const Y_UP_TO_Z_UP: Matrix = [1, 0, 0, 0, 0, 0, 1, 0, 0, -1, 0, 0, 0, 0, 0, 1];

/** The last is applied first. */
export const product = (...matrices: Matrix[]): Matrix =>
  matrices.reduce((a, b) =>
    a.map((_, at) => [0, 1, 2, 3].reduce((sum, k) => sum + a[4 * k + (at % 4)]! * b[at - (at % 4) + k]!, 0)),
  );

export const applied = (matrix: Matrix, [x, y, z]: Triple): Triple =>
  [0, 1, 2].map((row) => matrix[row]! * x + matrix[4 + row]! * y + matrix[8 + row]! * z + matrix[12 + row]!) as Triple;

export const cornersOf = (box: Box): Triple[] =>
  Array.from({ length: 8 }, (_, corner) => [0, 1, 2].map((axis) => box[axis + 3 * ((corner >> axis) & 1)]!) as Triple);

export function boxAround(points: Triple[]): Box {
  const box = emptyBox();
  for (const point of points) widen(box, ...point);
  return box;
}

export const movedBox = (matrix: Matrix, box: Box): Box =>
  boxAround(cornersOf(box).map((corner) => applied(matrix, corner)));

export const middleOf = (box: Box): Triple => [0, 1, 2].map((axis) => (box[axis]! + box[axis + 3]!) / 2) as Triple;

/** Of a glTF node: its own matrix, or its scale, turn (a quaternion) and shift. */
export function matrixOfNode(node: {
  matrix?: number[];
  translation?: number[];
  rotation?: number[];
  scale?: number[];
}): Matrix {
  if (node.matrix) return node.matrix;
  const [x = 0, y = 0, z = 0, w = 1] = node.rotation ?? [];
  const columns = [
    [1 - 2 * (y * y + z * z), 2 * (x * y + z * w), 2 * (x * z - y * w)],
    [2 * (x * y - z * w), 1 - 2 * (x * x + z * z), 2 * (y * z + x * w)],
    [2 * (x * z + y * w), 2 * (y * z - x * w), 1 - 2 * (x * x + y * y)],
  ];
  return [
    ...columns.flatMap((column, axis) => [...column.map((value) => value * (node.scale?.[axis] ?? 1)), 0]),
    ...(node.translation ?? [0, 0, 0]),
    1,
  ];
}
