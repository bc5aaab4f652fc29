import { type CadLayer, TRUE_COLOUR } from "./drawing/model.ts";
import type { Bookmark, Records } from "./records.ts";

/** Names are keys in upper case. */
export interface Tables {
  layers: Map<string, CadLayer>;
  lineTypes: Map<string, number[]>;
  /** A height of zero leaves it to each text. */
  textStyles: Map<string, { height: number; widthFactor: number }>;
  arrows: Map<string, { size: number; scale: number }>;
  /** By the handle of the block's record. */
  blockNames: Map<string, string>;
  /** The handle of the dynamic block that an anonymous block is a variant of. */
  originals: Map<string, string>;
}

/** A negative index marks a layer that is off. */
export function colourOf(records: Records, otherwise: number): number {
  const rgb = records.number(420, NaN);
  return Number.isNaN(rgb) ? Math.abs(Math.trunc(records.number(62, otherwise))) % 512 : TRUE_COLOUR + (rgb & 0xffffff);
}

export function readTables(records: Records, entries: Bookmark[]): Tables {
  const tables: Tables = {
    layers: new Map(),
    lineTypes: new Map(),
    textStyles: new Map(),
    arrows: new Map(),
    blockNames: new Map(),
    originals: new Map(),
  };
  for (const entry of entries) {
    records.goTo(entry);
    const { type } = records;
    const name = records.name(2);
    const key = name.toUpperCase();
    if (type === "LAYER") {
      tables.layers.set(key, {
        name,
        colour: colourOf(records, 7),
        lineType: records.name(6),
        weight: records.number(370),
        off: records.number(62) < 0,
        frozen: (records.number(70) & 1) > 0,
        unplotted: records.number(290, 1) === 0,
      });
    }
    if (type === "LTYPE") tables.lineTypes.set(key, records.numbers(49).slice(0, 64));
    if (type === "STYLE") tables.textStyles.set(key, { height: records.number(40), widthFactor: records.number(41) });
    if (type === "DIMSTYLE") tables.arrows.set(key, { size: records.number(41, 0.18), scale: records.number(40, 1) });
    if (type === "BLOCK_RECORD") {
      tables.blockNames.set(records.name(5), name);
      const original = records.extended("AcDbBlockRepBTag", () => records.name(1005));
      if (original) tables.originals.set(key, original);
    }
  }
  return tables;
}
