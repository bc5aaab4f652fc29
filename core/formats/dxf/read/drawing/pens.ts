import type { Look } from "#core/survey/look.ts";
import { colourText } from "./colours.ts";
import {
  type CadLayer,
  COLOUR_BY_BLOCK,
  COLOUR_BY_LAYER,
  type Drawing,
  type Entity,
  WEIGHT_BY_BLOCK,
  WEIGHT_BY_LAYER,
} from "./model.ts";
import { unescaped } from "./text-codes.ts";

/** An entity's properties, with nothing left to its layer or block. */
export interface Pen {
  layer: CadLayer;
  /** The layer that switches it: its own, unless a block that holds it lies on a frozen one. */
  group: CadLayer;
  colour: number;
  lineType: string;
  weight: number;
  /** Of a point, a text or a fill. */
  plain: Look;
  /** Of a point that would otherwise be labelled on top of the drawing's own texts. */
  lettered: Look;
  line: Look;
}

const INK = 7;
const TINT = 64;

/** A line type as dashes and gaps in turn, starting with a dash. Its letters and shapes leave their gaps. */
function dashesOf(pattern: number[], scale: number): number[] | undefined {
  const start = pattern.findIndex((length, i) => length >= 0 && pattern.at(i - 1)! < 0);
  if (start < 0 || !(scale > 0)) return undefined;
  const dashes: number[] = [];
  for (const length of [...pattern.slice(start), ...pattern.slice(0, start)]) {
    const continues = length < 0 === (dashes.length % 2 === 0);
    dashes.push((continues ? dashes.pop()! : 0) + Math.abs(length) * scale);
  }
  return dashes.every(Number.isFinite) ? dashes.slice(0, 12).map((dash) => Number(dash.toPrecision(6))) : undefined;
}

export class Pens {
  private readonly layers = new Map<string, CadLayer>();
  private readonly pens = new Map<CadLayer, Map<string, Pen>>();

  constructor(private readonly drawing: Drawing) {}

  /** `outer` is the pen of the block reference that holds the entity. */
  of(entity: Entity, outer?: Pen): Pen {
    const layer = outer && entity.layer === "0" ? outer.layer : this.layerNamed(entity.layer);
    const group = outer?.group.frozen ? outer.group : layer;
    let { colour, weight } = entity;
    if (colour === COLOUR_BY_LAYER) colour = layer.colour;
    else if (colour === COLOUR_BY_BLOCK) colour = outer?.colour ?? INK;
    if (weight === WEIGHT_BY_LAYER) weight = layer.weight;
    else if (weight === WEIGHT_BY_BLOCK) weight = outer?.weight ?? 0;
    let lineType = entity.lineType.toUpperCase();
    if (lineType === "" || lineType === "BYLAYER") lineType = layer.lineType;
    else if (lineType === "BYBLOCK") lineType = outer?.lineType ?? "";

    let pens = this.pens.get(layer);
    if (!pens) this.pens.set(layer, (pens = new Map()));
    const key = `${colour} ${weight} ${entity.lineTypeScale} ${lineType}\n${group === layer ? "" : group.name}`;
    let pen = pens.get(key);
    if (!pen) {
      const { lineTypes, lineTypeScale } = this.drawing;
      const dashes = dashesOf(lineTypes.get(lineType.toUpperCase()) ?? [], lineTypeScale * entity.lineTypeScale);
      const plain = {
        group: unescaped(group.name),
        colour: colourText(colour),
        ...(group.unplotted && { unplotted: true }),
      };
      const line = {
        ...plain,
        ...(weight > 0 && weight <= 211 && { weight: weight / 100 }),
        ...(dashes && { dashes }),
      };
      pens.set(
        key,
        (pen = { layer, group, colour, lineType, weight, plain, lettered: { ...plain, lettered: true }, line }),
      );
    }
    return pen;
  }

  /** The layers in use that are off or frozen. */
  hiddenGroups(): string[] {
    return [...this.pens.keys()].filter(({ off, frozen }) => off || frozen).map(({ name }) => unescaped(name));
  }

  /** A drawing may use a layer that its table does not list. */
  private layerNamed(name: string): CadLayer {
    let layer = this.layers.get(name);
    if (layer) return layer;
    const key = name.toUpperCase();
    layer = this.drawing.layers.get(key) ?? this.layers.get(key);
    layer ??= { name, colour: INK, lineType: "", weight: 0, off: false, frozen: false, unplotted: false };
    this.layers.set(name, layer).set(key, layer);
    return layer;
  }
}

export function fillOf({ plain }: Pen, opacity: number): Look {
  const colour = plain.colour === "ink" ? "#808080" : plain.colour;
  return {
    ...plain,
    fill: opacity >= 255 ? "solid" : colour + opacity.toString(16).padStart(2, "0"),
    unoutlined: true,
  };
}

export const tintOf = (pen: Pen) => fillOf(pen, TINT);
