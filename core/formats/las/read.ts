import type { VectorReader } from "#core/formats/vector-reader.ts";
import { viewOf } from "#core/formats/vector/binary.ts";
import { Refusal } from "#core/geodesy/refusal.ts";
import { type Bulk, drawBulk, emptyBox, outlineOfBox, widen } from "#core/survey/bulk/bulk.ts";
import { WORDS } from "#core/survey/bulk/cloud.ts";
import type { Triple } from "#core/survey/bulk/manifest.ts";
import { packCloud } from "#core/survey/bulk/octree.ts";
import { type LasHeader, readHeader, systemOf } from "./header.ts";
import { type Stretch, stretchesOf } from "./records.ts";

/** The first, the middle and the last stretch. Many writers put 8-bit colours in the 16-bit fields. */
async function sampleOf(stretches: Stretch[], { recordLength, colourAt, scale, offset }: LasHeader) {
  const box = emptyBox();
  let brightest = 0;
  for (const nth of new Set([0, stretches.length >> 1, stretches.length - 1])) {
    for await (const run of stretches[nth]!()) {
      const view = viewOf(run);
      for (let at = 0; at < run.length; at += recordLength) {
        const along = (axis: number) => view.getInt32(at + 4 * axis, true) * scale[axis]! + offset[axis]!;
        widen(box, along(0), along(1), along(2));
        for (let band = 0; colourAt && band < 3; band++)
          brightest = Math.max(brightest, view.getUint16(at + colourAt + 2 * band, true));
      }
      break;
    }
  }
  return { box, brightest };
}

async function* batchesOf(stretches: Stretch[], { recordLength, colourAt, format }: LasHeader, shift: number) {
  const [classAt, classBits] = format < 6 ? [15, 31] : [16, 255];
  let words = new Int32Array();
  for (const stretch of stretches) {
    for await (const run of stretch()) {
      const [view, length] = [viewOf(run), (run.length / recordLength) * WORDS];
      const bandAt = (at: number) => Math.min(view.getUint16(at, true) >> shift, 255);
      if (words.length < length) words = new Int32Array(length);
      for (let at = 0, to = 0; to < length; at += recordLength, to += WORDS) {
        const colour = colourAt
          ? bandAt(at + colourAt) | (bandAt(at + colourAt + 2) << 8) | (bandAt(at + colourAt + 4) << 16)
          : 0;
        words[to] = view.getInt32(at, true);
        words[to + 1] = view.getInt32(at + 4, true);
        words[to + 2] = view.getInt32(at + 8, true);
        words[to + 3] = colour | ((run[at + classAt]! & classBits) << 24);
        words[to + 4] = view.getUint16(at + 12, true);
      }
      yield words.subarray(0, length);
    }
  }
}

export const read: VectorReader = async ({ sources: [source] }) => {
  const header = await readHeader(source);
  const { count, box } = header;
  if (count === 0) throw new Refusal("noPointsRead");
  const stretches = await stretchesOf(source, header);
  const sample = await sampleOf(stretches, header);
  const slack = (axis: number) => 2 * header.scale[axis]!;
  const isBoxTrue = [0, 1].every(
    (axis) => box[axis]! - slack(axis) <= sample.box[axis]! && box[axis + 3]! + slack(axis) >= sample.box[axis + 3]!,
  );
  const batches = () => batchesOf(stretches, header, sample.brightest > 255 ? 8 : 0);
  const bulk: Bulk = {
    kind: "cloud",
    size: count,
    pack(packing, heightScale = 1) {
      const [scale, offset] = [header.scale, header.offset].map((each) => each.with(2, each[2] * heightScale)) as [
        Triple,
        Triple,
      ];
      return packCloud({ count, scale, offset, hasColour: sample.brightest > 0, batches }, packing);
    },
  };
  const table = drawBulk({ outline: outlineOfBox(isBoxTrue ? box : sample.box) });
  return { settings: {}, layers: [{ ...(await systemOf(header)), table, bulk }], skipped: 0, notes: [] };
};
