import sharp from "sharp";
import { expect, it } from "vitest";
import { pictureSizeOf } from "#core/formats/picture-size.ts";

const picture = (channels: 3 | 4) =>
  sharp({ create: { width: 1301, height: 259, channels, background: { r: 9, g: 9, b: 9, alpha: 0.5 } } });

it.each([
  ["PNG", picture(3).png()],
  ["JPEG", picture(3).jpeg({ progressive: true })],
  ["GIF", picture(3).gif({ effort: 1 })],
  ["lossy WebP", picture(3).webp()],
  ["lossless WebP", picture(3).webp({ lossless: true })],
  ["extended WebP", picture(4).webp()],
])("finds the size of a %s in its header", async (_, made) => {
  expect(pictureSizeOf(await made.toBuffer())).toMatchObject({ width: 1301, height: 259 });
});
