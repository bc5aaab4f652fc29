import { colourText } from "./read/drawing/colours.ts";

/** AutoCAD's colour index, and the 24-bit colour where no index is exactly it. */
export interface CadColour {
  index: number;
  rgb?: number;
}

export const INK: CadColour = { index: 7 };

const channels = (colour: string) => [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16));
const PALETTE = Array.from({ length: 255 }, (_, i) => ({ index: i + 1, colour: colourText(i + 1) }))
  .filter(({ colour }) => colour !== "ink")
  .map(({ index, colour }) => ({ index, rgb: channels(colour) }));

/** For `ink`, `#rrggbb` or `#rrggbbaa`. Black and white are ink, since each vanishes on one background. */
export function cadColour(colour: string): CadColour {
  if (!/^#(?!000000|ffffff)[\da-f]{6}/i.test(colour)) return INK;
  const [red = 0, green = 0, blue = 0] = channels(colour);
  let [nearest, least] = [7, Infinity];
  for (const { index, rgb } of PALETTE) {
    const distance = (rgb[0]! - red) ** 2 + (rgb[1]! - green) ** 2 + (rgb[2]! - blue) ** 2;
    if (distance < least) [nearest, least] = [index, distance];
  }
  return least === 0 ? { index: nearest } : { index: nearest, rgb: (red << 16) | (green << 8) | blue };
}
