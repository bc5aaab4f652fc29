import { KEY, TAG } from "#core/formats/geotiff/geo-keys.ts";
import { emptyBox, widen } from "#core/survey/bulk/bulk.ts";
import type { CloudPoint } from "#core/survey/bulk/cloud.ts";

const [HEADER_BYTES, RECORD_HEAD_BYTES, POINT_BYTES] = [227, 54, 26];
const STEP = 0.001;
const FIRST_OF_ONE_RETURN = 9;

/** LAS 1.2 with colours (point format 2), to the millimetre, in a projected system. */
export function lasBytes(points: CloudPoint[], epsg: number): Uint8Array {
  const keys = [1, 1, 0, 2, KEY.model, 0, 1, 1, KEY.projected, 0, 1, epsg];
  const pointsAt = HEADER_BYTES + RECORD_HEAD_BYTES + 2 * keys.length;
  const bytes = new Uint8Array(pointsAt + POINT_BYTES * points.length);
  const view = new DataView(bytes.buffer);
  const putText = (at: number, text: string) => bytes.set(new TextEncoder().encode(text), at);
  const putShorts = (at: number, values: number[]) =>
    values.forEach((value, nth) => view.setUint16(at + 2 * nth, value, true));

  const offset = [points[0]?.east ?? 0, points[0]?.north ?? 0, 0].map(Math.round);
  const box = emptyBox();
  for (const [nth, { east, north, height, colour, class: own }] of points.entries()) {
    const at = pointsAt + POINT_BYTES * nth;
    const steps = [east, north, height].map((value, axis) => Math.round((value - offset[axis]!) / STEP));
    steps.forEach((count, axis) => view.setInt32(at + 4 * axis, count, true));
    widen(box, ...(steps.map((count, axis) => count * STEP + offset[axis]!) as [number, number, number]));
    putShorts(at + 12, [257 * colour[1]]);
    bytes.set([FIRST_OF_ONE_RETURN, own], at + 14);
    putShorts(
      at + 20,
      colour.map((band) => 257 * band),
    );
  }

  putText(0, "LASF");
  bytes.set([1, 2], 24);
  putText(58, "Cloud Survey");
  putShorts(94, [HEADER_BYTES]);
  view.setUint32(96, pointsAt, true);
  view.setUint32(100, 1, true);
  bytes.set([2, POINT_BYTES], 104);
  for (const at of [107, 111]) view.setUint32(at, points.length, true);
  const extremes = [0, 1, 2].flatMap((axis) => [box[axis + 3]!, box[axis]!]);
  [STEP, STEP, STEP, ...offset, ...extremes].forEach((value, nth) => view.setFloat64(131 + 8 * nth, value, true));
  putText(HEADER_BYTES + 2, "LASF_Projection");
  putShorts(HEADER_BYTES + 18, [TAG.keys, 2 * keys.length]);
  putShorts(HEADER_BYTES + RECORD_HEAD_BYTES, keys);
  return bytes;
}
