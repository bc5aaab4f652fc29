import type { Space } from "#core/survey/drawing/space.ts";
import { lookAt } from "#core/survey/feature-table.ts";
import type { FeatureTable } from "#core/survey/features.ts";
import { type Look, PLAIN } from "#core/survey/look.ts";
import { cellsOf } from "#core/survey/table/cells.ts";
import { writtenDigits } from "#core/survey/digits.ts";
import { classesOf, type ColourClass } from "./classes.ts";
import { legibleOn } from "./colours.ts";
import { isHidden } from "./groups.ts";
import type { LayerStyle } from "./layer-style.ts";

/** What is drawn on, and with. Both are `#rrggbb`. */
export interface Medium {
  ground: string;
  ink: string;
}

export const PAPER: Medium = { ground: "#ffffff", ink: "#000000" };

/** A look with nothing left to decide. The layer's opacity goes over all of it. */
export interface Appearance extends Omit<Look, "colour" | "fill"> {
  /** `#rrggbb`. */
  colour: string;
  /** Of an area: `#rrggbbaa`, or null for none. */
  fill: string | null;
}

/** The opacities of an area's fill where its file gives none: by the layer's colour, and by a class's. */
const [TINT, CLASS_TINT] = ["2e", "99"];

/** `chosen` is a colour that the style puts in place of the feature's own. */
function appearanceOf(look: Look, layerColour: string, medium: Medium, chosen?: string, tint = TINT): Appearance {
  const own = look.colour === "ink" ? medium.ink : look.colour;
  const colour = chosen ?? (own ? legibleOn(medium.ground, own) : layerColour);
  function fill(): string | null {
    if (look.fill === "none") return null;
    if (look.fill === "solid") return `${chosen ?? own ?? layerColour}ff`;
    if (look.fill === undefined) return colour + tint;
    return chosen ? chosen + look.fill.slice(7) : look.fill;
  }
  return { ...look, colour, fill: fill() };
}

export interface Styler {
  /** The same object for features that look alike. Null for one in a hidden group. */
  appearanceAt: (row: number) => Appearance | null;
  /** A line for each column. `vertex` says whose height is meant. Left out when the layer has no labels. */
  labelAt?: (row: number, vertex?: number) => string;
  /** Those that have features; null unless the layer is coloured by a column. */
  legend: ColourClass[] | null;
  /** Every feature has the layer's colour, and none a symbol. */
  plain: boolean;
}

const LONGEST_LABEL = 40;

function labeller(table: FeatureTable, { labels }: LayerStyle, space: Space): Styler["labelAt"] {
  if (labels.length === 0) return undefined;
  const columns = labels.map((key) => {
    const { text, number } = cellsOf(table, key, space, true);
    if (key === "name" && table.looks?.list.some(({ lettered }) => lettered))
      return (row: number) => (lookAt(table, row).lettered && !lookAt(table, row).symbol ? "" : text(row));
    if (key !== "height") return text;
    return (row: number, vertex?: number) => {
      const at = vertex ?? table.vertexStarts[row]!;
      return writtenDigits(vertex === undefined ? number(row) : table.height[at]!, table.decimals[at * 3 + 2]!, 3);
    };
  });
  return (row, vertex) =>
    columns
      .map((column) => column(row, vertex))
      .filter(Boolean)
      .map((text) => (text.length > LONGEST_LABEL ? `${text.slice(0, LONGEST_LABEL)}…` : text))
      .join("\n");
}

/** How each feature of a layer is drawn, on the map and on a printed plan. */
export function stylerOf(table: FeatureTable, style: LayerStyle, space: Space, medium: Medium): Styler {
  const classes = classesOf(table, style.colouring, space);
  const hidden = new Set(style.hiddenGroups);
  const { looks } = table;
  const known = new Map<number, Appearance | null>();
  const classCount = classes?.list.length ?? 1;

  function appearanceAt(row: number): Appearance | null {
    const [lookIndex, classIndex] = [looks?.indexes[row] ?? 0, classes?.indexes[row] ?? 0];
    const key = lookIndex * classCount + classIndex;
    let appearance = known.get(key);
    if (appearance !== undefined) return appearance;
    const look = looks?.list[lookIndex] ?? PLAIN;
    const chosen = classes?.list[classIndex]!.colour ?? (style.colouring?.by === "layer" ? style.colour : undefined);
    appearance = isHidden(look.group, hidden)
      ? null
      : appearanceOf(look, style.colour, medium, chosen, classes ? CLASS_TINT : TINT);
    known.set(key, appearance);
    return appearance;
  }
  return {
    appearanceAt,
    labelAt: labeller(table, style, space),
    legend: classes?.list.filter(({ count }) => count > 0) ?? null,
    plain: !classes && !looks,
  };
}
