import { MILLIMETRES_PER_PIXEL } from "#core/formats/vector/pens.ts";
import type { Look } from "#core/survey/look.ts";
import type { SymbolName } from "#core/survey/symbols.ts";
import type { Words } from "./read-words.ts";

const [NONE, SOLID] = [1, 2];
/** MapInfo 3's symbols, filled and hollow. */
const SYMBOLS: Record<number, SymbolName> = {
  32: "square",
  33: "diamond",
  34: "dot",
  38: "square",
  39: "diamond",
  40: "circle",
  49: "plus",
  50: "cross",
};

const hex = (colour = 0) => `#${(colour & 0xffffff).toString(16).padStart(6, "0")}`;
/** Black is MapInfo's default, and would vanish on a dark map. */
const ink = (colour = 0) => (colour === 0 ? "ink" : hex(colour));
/** Widths up to 7 are pixels. From 11 on they are tenths of a point, plus 10. */
const weightOf = (width: number) =>
  Number((width > 10 ? ((width - 10) / 10) * (25.4 / 72) : width * MILLIMETRES_PER_PIXEL).toFixed(2));

/** The clauses that follow an object. `angle` is a text's, in degrees anticlockwise. */
export function readStyle(words: Words): { look: Look; angle: number } {
  const look: Look = {};
  let [angle, hasPen] = [0, true];
  for (;;) {
    if (words.take("pen")) {
      const [width = 1, pattern, colour] = words.values();
      look.colour = ink(colour);
      if (width > 1) look.weight = weightOf(width);
      hasPen = pattern !== NONE && width !== 0;
    } else if (words.take("brush")) {
      // A hatching is shown as a wash of its colour.
      const [pattern, colour] = words.values();
      // Solid white is MapInfo's default, and would hide the map below.
      if (pattern !== SOLID || colour !== 0xffffff)
        look.fill = pattern === NONE ? "none" : hex(colour) + (pattern === SOLID ? "ff" : "55");
    } else if (words.take("symbol")) {
      const values = words.values();
      look.colour = ink(values[1]);
      if (values.length === 3 && SYMBOLS[values[0]!]) look.symbol = SYMBOLS[values[0]!];
    } else if (words.take("font")) look.colour = ink(words.values()[3]);
    else if (words.take("angle")) angle = words.number();
    else if (words.take("center") || words.take("spacing")) words.values();
    else if (words.take("justify")) ["left", "center", "right"].some((side) => words.take(side));
    else if (words.take("label")) {
      for (const word of ["line", "simple", "arrow"]) words.take(word);
      words.values();
    } else if (!words.take("smooth")) break;
  }
  if (!hasPen && look.fill && look.fill !== "none") look.unoutlined = true;
  return { look, angle };
}
