import type { LayerToExport } from "#core/formats/export/place-layer.ts";
import { placesOf } from "#core/formats/placing/landing.ts";
import { areaAround } from "#core/geodesy/area-around.ts";
import { withPlainHeights } from "#core/geodesy/geoid.ts";
import { Refusal } from "#core/geodesy/refusal.ts";
import type { CoordinateSystem } from "#core/geodesy/system.ts";
import { bulkOf } from "#core/survey/strays.ts";
import { facing, type GridOptions, withGrids } from "./grid-options.ts";

/** Both sides of a conversion, with the grids that were named for them cut to where the layers lie. */
export async function withGridsOver(
  layers: LayerToExport[],
  target: CoordinateSystem | undefined,
  [fromGrids, toGrids]: [GridOptions, GridOptions],
): Promise<{ layers: LayerToExport[]; system: CoordinateSystem }> {
  const placed = layers.map((layer) => {
    if (!layer.system) throw new Refusal("exportNotPlaced", { layer: layer.name });
    return { ...layer, system: layer.system };
  });
  const [first] = placed;
  if (!first) throw new Refusal("exportNoLayers");
  const site = areaAround(
    placed.flatMap(({ table, coordinates, system }) => placesOf(bulkOf(table, coordinates), system)),
  );
  if (!site) throw new Refusal("exportNothingConverted", { system: first.system.name });

  const sources = await Promise.all(
    placed.map(async (layer) => {
      const cut = await withGrids(layer.system, facing(toGrids, fromGrids, layer.system));
      return { ...layer, system: await cut(site) };
    }),
  );
  // With no other system named, the file keeps its own, and only what was asked for changes.
  const own = toGrids.geoid ? withPlainHeights(sources[0]!.system, first.system.height) : sources[0]!.system;
  const cut = await withGrids(target ?? own, target ? facing(fromGrids, toGrids, target) : toGrids);
  return { layers: sources, system: await cut(site) };
}
