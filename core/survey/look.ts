import type { SymbolName } from "./symbols.ts";

export const TEXT_ALIGNS = ["left", "centre", "right"] as const;
export const TEXT_BASELINES = ["bottom", "middle", "top"] as const;

/** How a feature is drawn, as its file or a code set has it. What is left out comes from the layer's style. */
export interface Look {
  /** A drawing's layer, or the path of a KML folder with `/` between its names. */
  group?: string;
  /** `#rrggbb`, or `ink` for CAD's colour 7, which is black on paper and white on a dark screen. */
  colour?: string;
  /** Of an area: `#rrggbbaa`, `solid` for the whole of `colour`, or `none`. */
  fill?: string;
  /** An area that has a fill and no outline, such as a hatch. */
  unoutlined?: boolean;
  /** A pen's width on paper, in millimetres. */
  weight?: number;
  /** Lengths of dash and gap in turn, in the layer's unit. A dash of zero is a dot. */
  dashes?: number[];
  symbol?: SymbolName;
  /** A point whose drawing has its own texts for it, so that a label would say them twice. */
  lettered?: boolean;
  /** It lies on a CAD layer that is shown but never plotted. */
  unplotted?: boolean;
  /** Where a text lies against its first vertex. Left out: left and bottom. */
  align?: (typeof TEXT_ALIGNS)[number];
  baseline?: (typeof TEXT_BASELINES)[number];
  /** Stretches a text along its line. */
  widthFactor?: number;
  /** A `data:` address of a picture that covers an area. Its corners run anticlockwise from the bottom left. */
  image?: string;
}

/** Each distinct look once. Feature `i` has `list[indexes[i]]`. */
export interface Looks {
  list: Look[];
  indexes: Uint32Array;
}

export const PLAIN: Look = Object.freeze({});

export class LookList {
  /** The first is always the plain look. */
  readonly list: Look[] = [PLAIN];
  private readonly byValue = new Map([["{}", 0]]);
  private readonly byIdentity = new WeakMap<Look, number>();

  /** A look that is passed again as the same object costs one lookup. */
  indexOf(look: Look): number {
    let index = this.byIdentity.get(look);
    if (index !== undefined) return index;
    const key = JSON.stringify(look);
    index = this.byValue.get(key);
    if (index === undefined) this.byValue.set(key, (index = this.list.push(look) - 1));
    this.byIdentity.set(look, index);
    return index;
  }
}
