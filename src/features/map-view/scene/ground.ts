import { useMemo } from "react";
import { geodeticOf } from "#core/survey/bulk/geocentric.ts";
import { middleOf, movedBox } from "#core/survey/bulk/matrix.ts";
import type { Spot } from "#core/survey/arcs.ts";
import type { FeatureTable } from "#core/survey/features.ts";
import { designOf } from "#core/survey/road/design.ts";
import { carrierOf, type Origin } from "#core/survey/surface/carry.ts";
import { rangeIn } from "#core/survey/surface/tin.ts";
import type { DrawnLayer } from "#src/map/use-drawn-layers.ts";
import { columnsOfSpots, type Content, heightsOver, isElevation, originOf } from "#src/state/contents.ts";

/** Where things that have no height of their own are drawn. */
export interface Ground {
  /** Under everything. */
  floor: number;
  /** On the topmost surface or elevation model that has data there, and else at the site's usual height. */
  heightsAt: (spots: Spot[]) => Promise<number[]>;
  /** The middle height of a layer that has any. */
  levelOf: (layerId: string) => number | undefined;
}

type Span = [low: number, high: number];

function spanOf({ tin, road, pack }: Content): Span | null {
  if (tin ?? road) return rangeIn(tin?.height ?? designOf(road!).profile.vertices.map(({ elevation }) => elevation));
  if (pack?.is("photos"))
    return rangeIn(
      pack.manifest.photos.flatMap(({ position, rotation, depth }) =>
        position ? position[2] + (rotation?.[8] ?? 0) * (depth ?? 0) : [],
      ),
    );
  if (pack?.is("cloud")) return pack.manifest.heights;
  if (!pack?.is("mesh")) return pack?.is("raster") && pack.manifest.content === "heights" ? pack.manifest.range : null;
  const { matrix, nodes, isGeocentric } = pack.manifest;
  const box = movedBox(matrix, nodes[0]!.box);
  return isGeocentric ? [geodeticOf(middleOf(box))[2], geodeticOf(middleOf(box))[2]] : [box[2], box[5]];
}

/** Its middle half, since one blunder or a drawing's zeros would otherwise sink the site. */
function bulkOf({ height }: FeatureTable): Span | null {
  const every = Math.ceil(height.length / 2000);
  const some = height.filter((value, at) => at % every === 0 && Boolean(value)).sort();
  return some.length > 0 ? [some[some.length >> 2]!, some[(3 * some.length) >> 2]!] : null;
}

export function useGround(contents: Content[], drawn: DrawnLayer[], space: Origin): Ground {
  const spans = useMemo(() => {
    const own = [
      ...contents.map((content) => ({ layer: content.layer, span: spanOf(content) })),
      ...drawn.map(({ layer, table }) => ({ layer, span: table && layer.kind === "features" ? bulkOf(table) : null })),
    ];
    return own.flatMap(({ layer: { id, version }, span }): [...Span, id: string][] => {
      if (!span || !(span[0] <= span[1]) || !version.bounds) return [];
      const ends = columnsOfSpots(
        span.map((height) => ({ east: version.bounds![0], north: version.bounds![1], height })),
      );
      const { height } = version.placement && space.system ? carrierOf(originOf(version), space).carry(ends) : ends;
      return Number.isNaN(height[0]) ? [[...span, id]] : [[height[0]!, height[1]!, id]];
    });
  }, [contents, drawn, space]);
  const middles = spans.map(([low, high]) => (low + high) / 2).sort((a, b) => a - b);
  const [floor, usual] =
    spans.length > 0 ? [Math.min(...spans.map(([low]) => low)), middles[middles.length >> 1]!] : [0, 0];

  const levels = JSON.stringify(spans.map(([low, high, id]) => [id, (low + high) / 2]));

  return useMemo(() => {
    const grounds = contents.filter((content) => content.tin ?? isElevation(content)).reverse();
    async function heightsAt(spots: Spot[]): Promise<number[]> {
      const all =
        spots.length === 0
          ? []
          : await Promise.all(
              grounds.map((content) => heightsOver(content, spots, space.system ? space : content.origin)),
            );
      return spots.map((_, at) => all.map((heights) => heights[at]!).find(Number.isFinite) ?? usual);
    }
    return { floor, heightsAt, levelOf: (layerId) => new Map<string, number>(JSON.parse(levels)).get(layerId) };
  }, [contents, space, floor, usual, levels]);
}
