import type { Layer } from "#core/contract/schemas/layers.ts";
import type { CoordinateSystem } from "#core/geodesy/system.ts";
import { lookAt } from "#core/survey/feature-table.ts";
import type { FeatureTable } from "#core/survey/features.ts";
import { textAt } from "#core/survey/text-column.ts";
import type { PlanLayer } from "./features.ts";

export interface StoredLayer {
  name: string;
  table: FeatureTable;
  system: CoordinateSystem | null;
  style: Layer["style"];
  shown: Uint8Array | null;
}
export function styled({ name, table, system, style, shown }: StoredLayer): PlanLayer {
  return {
    name,
    table,
    system,
    opacity: 1,
    paintOf(row) {
      if (shown?.[table.vertexStarts[row]!] === 0) return null;
      const look = lookAt(table, row);
      const colour = look.colour === "ink" ? "#000000" : (look.colour ?? style.colour);
      return {
        colour,
        fill: look.fill === "solid" ? colour : look.fill === "none" ? undefined : (look.fill ?? `${colour}30`),
        outlined: !look.unoutlined,
        weight: look.weight ?? 0.2,
        dashes: look.dashes,
        symbol: look.symbol,
        reach: look.symbol ? 1.1 : 0.4,
        meaning: look.group ?? "",
      };
    },
    labelOf: style.labels.length ? (row) => textAt(table.names, row) : undefined,
  };
}
