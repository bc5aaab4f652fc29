import type { LayerStyle } from "#core/contract/schemas/layers.ts";
import { classOf, type CloudPoints } from "#core/survey/bulk/cloud.ts";
import type { CloudManifest, RasterManifest } from "#core/survey/bulk/manifest.ts";
import { alongRamp } from "#core/survey/style/colours.ts";
import type { Shading } from "#core/survey/style/layer-style.ts";
import { NOISE_CLASSES } from "#core/survey/surface/recipe.ts";

export const HEIGHT_RAMP = ["#3b6fb6", "#3fa58a", "#a9c25d", "#ecd37a", "#cf8a4e", "#a5544a"];
export const DEPTH_RAMP = ["#1553b0", "#7db1ee", "#f4f4f0", "#f39a86", "#b8231a"];

/** By the classes of ASPRS. */
const CLASS_COLOURS = [
  "#9aa3ad",
  "#b4b9bf",
  "#a9793f",
  "#b6dc7c",
  "#66b857",
  "#237a38",
  "#e0533d",
  "#ff00c8",
  "#e6c84d",
  "#2f86e0",
  "#7a4fb3",
  "#555c66",
  "#d9d26a",
  "#f2a93b",
  "#f2d03b",
  "#c76b1f",
  "#e88fc0",
  "#5cc8cc",
  "#ff00c8",
];

export const colourOfClass = (own: number): string =>
  CLASS_COLOURS[own] ?? alongRamp(HEIGHT_RAMP, ((own * 37) % 100) / 100);

/** Red in the lowest byte and opaque, as a canvas's pixels are. */
export const pixelOfColour = (colour: string): number =>
  [1, 3, 5].reduce(
    (pixel, at, band) => pixel | (Number.parseInt(colour.slice(at, at + 2), 16) << (8 * band)),
    255 << 24,
  );

const tableOf = (colourAt: (nth: number) => string) =>
  new Int32Array(256).map((_, nth) => pixelOfColour(colourAt(nth)));
const TABLES = {
  height: tableOf((nth) => alongRamp(HEIGHT_RAMP, nth / 255)),
  depth: tableOf((nth) => alongRamp(DEPTH_RAMP, nth / 255)),
  intensity: tableOf((nth) => alongRamp(["#101010", "#f4f4f4"], nth / 255)),
  class: tableOf(colourOfClass),
};

export function rampOver(
  name: "height" | "depth" | "intensity",
  [low, high]: [number, number],
): (value: number) => number {
  const [table, rate] = [TABLES[name], 255 / (high - low || 1)];
  return (value) => table[Math.max(Math.min((value - low) * rate, 255), 0) | 0]!;
}

export const shadingOf = ({ shading }: LayerStyle, { hasColour }: CloudManifest): Shading =>
  shading ?? (hasColour ? "colour" : "height");
export const hiddenClassesOf = ({ hiddenClasses }: LayerStyle): number[] => hiddenClasses ?? NOISE_CLASSES;

export function shadePoints(
  { colours, height, intensities }: CloudPoints,
  manifest: CloudManifest,
  style: LayerStyle,
): Int32Array {
  const [shading, plain] = [shadingOf(style, manifest), pixelOfColour(style.colour)];
  if (shading === "colour") return colours.map((colour) => (manifest.hasColour ? colour | (255 << 24) : plain));
  if (shading === "class") return colours.map((colour) => TABLES.class[classOf(colour)]!);
  const [ramp, values] =
    shading === "height"
      ? [rampOver("height", manifest.heights), height]
      : [rampOver("intensity", manifest.intensities), intensities];
  return colours.map((_, at) => ramp(values[at]!));
}

/** The same for cut as for fill, so that white is always no change. */
export const deepestOf = ({ range: [low, high] }: Pick<RasterManifest, "range">): number => Math.max(-low, high, 0.001);

/** Lit from the north-west, 45° up. `sides` are a pixel's width and depth, in the unit of the heights. */
export function shadeHeights(
  heights: Float32Array,
  relief: Pick<RasterManifest, "content" | "range"> & { width: number },
  sides: [number, number],
  plain?: string,
): ImageData {
  const { width, content, range } = relief;
  const ramp =
    content === "depths" ? rampOver("depth", [-deepestOf(relief), deepestOf(relief)]) : rampOver("height", range);
  const [image, own] = [new ImageData(width, heights.length / width), plain && pixelOfColour(plain)];
  function slopeAt(at: number, step: number, hasBefore: boolean, hasAfter: boolean): number {
    const [before, after] = [
      hasBefore ? heights[at]! - heights[at - step]! : NaN,
      hasAfter ? heights[at + step]! - heights[at]! : NaN,
    ];
    return (before + after) / 2 || before || after || 0;
  }
  for (let at = 0; at < heights.length; at++) {
    if (Number.isNaN(heights[at])) continue;
    const [column, colour] = [at % width, own || ramp(heights[at]!)];
    const east = slopeAt(at, 1, column > 0, column < width - 1) / sides[0];
    const south = slopeAt(at, width, at >= width, at < heights.length - width) / sides[1];
    const light =
      content === "depths"
        ? 1
        : 0.4 + 0.78 * Math.max((0.5 * (east + south) + Math.SQRT1_2) / Math.sqrt(1 + east * east + south * south), 0);
    for (let band = 0; band < 3; band++) image.data[4 * at + band] = ((colour >> (8 * band)) & 255) * light;
    image.data[4 * at + 3] = 255;
  }
  return image;
}
