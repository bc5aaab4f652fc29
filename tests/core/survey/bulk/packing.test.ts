import { describe, expect, it } from "vitest";
import { WORDS, wordsOf } from "#core/survey/bulk/cloud.ts";
import { parseManifest } from "#core/survey/bulk/manifest.ts";
import { packCloud } from "#core/survey/bulk/octree.ts";
import { floatsOf, packRaster } from "#core/survey/bulk/pyramid.ts";
import { decodeHeights, heightsAt } from "#core/survey/bulk/raster.ts";
import { refusal } from "#tests/core/survey/surface/support.ts";
import { packed, pixelOf } from "./support.ts";

describe("an octree", () => {
  const [scale, offset] = [
    [0.001, 0.001, 0.0001],
    [38_500_000, 3_300_000, 0],
  ];

  /** Each point carries its own number where its colour would be. One buffer serves every run, as in a reader. */
  function cloudOf(count: number, stepsOf: (nth: number, axis: number) => number) {
    async function* batches() {
      const words = new Int32Array(10_000 * WORDS);
      for (let first = 0; first < count; first += 10_000) {
        for (let at = 0; at < 10_000; at++) {
          for (let axis = 0; axis < 3; axis++) words[at * WORDS + axis] = stepsOf(first + at, axis);
          words[at * WORDS + 3] = first + at;
        }
        yield words.subarray(0, WORDS * Math.min(10_000, count - first));
      }
    }
    return packed((packing) => packCloud({ count, scale, offset, hasColour: true, batches } as never, packing));
  }
  const scattered = (nth, axis) => Math.imul(nth ^ (nth >> 7), [0x9e_37_79_b1, 0x85_eb_ca_6b, 0xc2_b2_ae_35][axis]);

  it.each([
    ["a site too large for memory", 1_600_000, (nth, axis) => scattered(nth, axis) >> (axis < 2 ? 12 : 18)],
    ["the whole range of 32 bits", 50_000, scattered],
    ["one place", 40_000, () => 7],
    ["a site with one far point", 60_000, (nth, axis) => (nth === 5 ? 2e9 : scattered(nth, axis) >> 20)],
    ["one point", 1, () => -3],
  ])("keeps each point of %s once, with its digits, within its node's box", async (_, count, stepsOf) => {
    const { manifest, read } = await cloudOf(count, stepsOf);
    const [times, faults] = [new Uint8Array(count), { moved: 0, outside: 0 }];
    for (const { span, box, children } of manifest.nodes) {
      const words = wordsOf(await read(span));
      for (let at = 0; at < words.length; at += WORDS) {
        times[words[at + 3]]++;
        for (let axis = 0; axis < 3; axis++) {
          const value = words[at + axis] * scale[axis] + offset[axis];
          if (words[at + axis] !== stepsOf(words[at + 3], axis)) faults.moved++;
          if (value < box[axis] || value > box[axis + 3]) faults.outside++;
        }
      }
      for (const child of children)
        if (manifest.nodes[child].box.some((value, at) => (at < 3 ? value < box[at] : value > box[at])))
          faults.outside++;
    }
    expect({ ...faults, once: times.every((each) => each === 1), count: manifest.count }).toEqual({
      moved: 0,
      outside: 0,
      once: true,
      count,
    });
    expect(manifest.nodes.length > 1).toBe(count > 1);
  });

  it("is refused when its manifest is damaged, or newer", async () => {
    const { manifest } = await cloudOf(1, () => 0);
    const parsing = (change) => () => parseManifest(Buffer.from(JSON.stringify({ ...manifest, ...change })));
    expect(parsing({ nodes: [{ ...manifest.nodes[0], children: [0] }] })).toThrow(refusal("packDamaged"));
    expect(parsing({ version: 2 })).toThrow(expect.objectContaining({ code: "layerFormatNewer" }));
  });
});

describe("a raster's pyramid", () => {
  const rasterOf = (content, width, height, valueAt) => {
    async function readRows(top, count, into) {
      const values = content === "picture" ? into : floatsOf(into);
      for (let at = 0; at < count * width; at++) values[at] = valueAt(at % width, top + Math.floor(at / width));
    }
    return packed((packing) =>
      packRaster({ content, width, height, affine: [1000, 2, 0, 5000, 0, -2], readRows }, packing),
    );
  };

  it("gives a plane's heights at every level, across the seams of tiles", async () => {
    const { manifest, read } = await rasterOf("heights", 601, 1031, (x, y) =>
      x < 8 && y < 8 ? NaN : (x + 0.5) / 4 + (y + 0.5) / 8,
    );
    expect(manifest.levels.map(({ width, height }) => `${width} ${height}`)).toEqual([
      "601 1031",
      "301 516",
      "151 258",
      "76 129",
    ]);
    const tileAt = async (level, nth) => decodeHeights(await read(manifest.levels[level].tiles[nth]), manifest.tile);
    const spots = [
      [256, 256],
      [511.75, 768.25],
      [100, 1019],
      [3, 3],
      [-1, 50],
    ].map(([x, y]) => ({ east: 1000 + 2 * x, north: 5000 - 2 * y }));
    for (const level of [0, 1, 2, 3])
      expect(await heightsAt(manifest, level, spots, tileAt)).toEqual([96, 223.96875, 152.375, NaN, NaN]);
  });

  it("does not darken a picture's edge with what is transparent", async () => {
    const picture = await rasterOf("picture", 1030, 4, (x) => (x > 512 ? 0 : 0xff_20_40_c0));
    expect(picture.manifest.levels[0].tiles.map(Boolean)).toEqual([true, true, false]);
    expect(await pixelOf(picture, 256, 0, 1)).toEqual([0xc0, 0x40, 0x20, 127]);
  });

  it("is refused with no data at all", async () => {
    await expect(rasterOf("heights", 3, 3, () => NaN)).rejects.toEqual(refusal("rasterEmpty"));
  });
});
