import { useQueries } from "@tanstack/react-query";
import type { Layer } from "#core/contract/schemas/layers.ts";
import { countStaleLines, sourcesOf } from "#core/survey/codes/stale-lines.ts";
import type { FeatureTable } from "#core/survey/features.ts";
import { tableOptions } from "./layer-data.ts";
import { useLayers } from "./project.ts";

const counts = new WeakMap<FeatureTable, WeakMap<FeatureTable, number>>();

function countOf(lines: FeatureTable, source: string, points: FeatureTable): number {
  const known = counts.get(lines) ?? counts.set(lines, new WeakMap()).get(lines)!;
  return known.get(points) ?? known.set(points, countStaleLines(lines, source, points)).get(points)!;
}

/** Linework does not follow its points. These are the layers on the map that a correction or an edit has left behind. */
export function useStaleLines(): { lines: Layer; points: Layer; count: number }[] {
  const layers = useLayers().data ?? [];
  const tables = useQueries({ queries: layers.map(({ version }) => ({ ...tableOptions(version), enabled: false })) });
  const atHand = layers.flatMap((layer, at) => (tables[at]!.data ? { layer, table: tables[at]!.data } : []));
  return atHand
    .filter(({ table }) => sourcesOf(table))
    .flatMap((lines) =>
      atHand.flatMap(({ layer, table }) => {
        const count = layer === lines.layer ? 0 : countOf(lines.table, layer.name, table);
        return count > 0 ? { lines: lines.layer, points: layer, count } : [];
      }),
    );
}
