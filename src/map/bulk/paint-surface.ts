import type { Layer } from "#core/contract/schemas/layers.ts";
import type { Spot } from "#core/survey/arcs.ts";
import { boundsOf } from "#core/survey/feature-table.ts";
import { heightsOn } from "#core/survey/surface/lattice.ts";
import { rangeIn, type Tin } from "#core/survey/surface/tin.ts";
import type { Sheet } from "#src/ui/bulk/paint-raster.ts";
import { shadeHeights } from "#src/ui/bulk/shading.ts";
import { layOver, straightOver } from "./straight.ts";

/** As a shaded relief. `centre` is the sheet's, in the surface's own numbers. Returns 1, the count of what it drew. */
export async function paintSurface(sheet: Sheet, centre: Spot, tin: Tin, { style }: Layer): Promise<number> {
  const { width, height, xOf, yOf, pixelsPerNorth } = straightOver(sheet, centre, boundsOf(tin)!);
  const onScreen = {
    ...tin,
    east: tin.east.map((east, at) => xOf(east, tin.north[at]!)),
    north: tin.north.map((north, at) => -yOf(tin.east[at]!, north)),
  };
  const heights = heightsOn(onScreen, { west: 0, north: 0, cell: 1, width, height });
  const relief = { width, content: "heights", range: rangeIn(tin.height) } as const;
  const plain = style.shading === "colour" ? style.colour : undefined;
  await layOver(sheet, shadeHeights(heights, relief, [1 / pixelsPerNorth, 1 / pixelsPerNorth], plain), style.opacity);
  return 1;
}
