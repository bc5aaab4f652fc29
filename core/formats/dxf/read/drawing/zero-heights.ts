import type { FeatureTable } from "#core/survey/features.ts";
import type { Note } from "#core/survey/note.ts";
import type { Entity } from "./model.ts";
import { someOf } from "./report.ts";

interface Kind {
  below: boolean;
  above: boolean;
  zeroRows: number[];
}

/**
 * CAD gives everything a Z, so a feature that lies wholly at zero usually has no height. Zero is believed only where
 * others of its type on its layer lie both above and below it, as the soundings and contours of a shore do.
 */
export class ZeroHeights {
  private readonly kinds = new Map<string, Map<string, Kind>>();
  private readonly flatRows: number[] = [];

  add(row: number, { type, withoutZ }: Entity, layer: string, below: boolean, above: boolean): void {
    if (withoutZ && !below && !above) return void this.flatRows.push(row);
    let types = this.kinds.get(layer);
    if (!types) this.kinds.set(layer, (types = new Map()));
    let kind = types.get(type);
    if (!kind) types.set(type, (kind = { below: false, above: false, zeroRows: [] }));
    kind.below ||= below;
    kind.above ||= above;
    if (!below && !above) kind.zeroRows.push(row);
  }

  /** Clears the heights that are none, and tells of those that lie among real ones. */
  settle({ height, vertexStarts }: FeatureTable): Note[] {
    const clear = (rows: number[]) => rows.forEach((row) => height.fill(NaN, vertexStarts[row], vertexStarts[row + 1]));
    clear(this.flatRows);
    const layers = new Set<string>();
    let count = 0;
    for (const [layer, types] of this.kinds) {
      for (const { below, above, zeroRows } of types.values()) {
        if (!(below && above)) clear(zeroRows);
        if (below === above || zeroRows.length === 0) continue;
        count += zeroRows.length;
        layers.add(layer);
      }
    }
    return count > 0 ? [{ code: "cadZeroHeights", level: "info", params: { count, layers: someOf(layers) } }] : [];
  }
}
