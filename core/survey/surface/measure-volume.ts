import { Refusal } from "#core/geodesy/refusal.ts";
import type { Packing } from "#core/survey/bulk/bulk.ts";
import type { RasterManifest, VolumeRecord } from "#core/survey/bulk/manifest.ts";
import { floatsOf, packRaster, type RasterSource } from "#core/survey/bulk/pyramid.ts";
import { carrierOf, type Origin } from "./carry.ts";
import { quantitiesOf, scaleNotes } from "./quantities.ts";
import { checkHeights } from "./recipe.ts";
import type { Area } from "./region.ts";
import { keptFaces, type Tin } from "./tin.ts";

export interface NamedSurface extends Origin {
  name: string;
  version: number;
  tin: Tin;
}

/** In the first surface's system. `areas` are in it already. */
export function measureVolume(
  surface: NamedSurface,
  base: NamedSurface | number | "toe",
  areas: Area[],
  { density, madeAt, acceptsHeights }: Pick<VolumeRecord, "density" | "madeAt"> & { acceptsHeights?: boolean },
) {
  const carrier = typeof base === "object" ? carrierOf(base, surface) : undefined;
  checkHeights(carrier?.clashes ?? [], acceptsHeights);
  const carried = typeof base === "object" ? carrier!.carry(base.tin) : base;
  const known = typeof carried === "object" ? withoutUnconverted(carried) : carried;
  const { quantities, notes, map } = quantitiesOf(surface.tin, known, areas);
  const sourceOf = ({ name, version }: NamedSurface) => ({ name, version });
  const unit = surface.system?.unit ?? surface.unit ?? null;
  if (density && !unit) notes.push({ code: "terrain.massNeedsUnit", level: "warning" });
  const record: VolumeRecord = {
    surface: sourceOf(surface),
    base: typeof base === "object" ? sourceOf(base) : base,
    unit,
    system: surface.system?.name ?? null,
    density,
    quantities,
    rings: areas.map(({ parts }) => parts.flat().map((ring) => ring.map(({ east, north }) => [east, north]))),
    notes: [...(carrier?.notes ?? []), ...scaleNotes(surface.tin, surface.system), ...notes] as VolumeRecord["notes"],
    madeAt,
  };
  return { record, map };
}

/** A part that lies outside the other system, or its geoid, has no data. */
export function withoutUnconverted(tin: Tin): Tin {
  const isKnown = (vertex: number) => !Number.isNaN(tin.north[vertex]! + tin.height[vertex]!);
  if (tin.north.every((_, vertex) => isKnown(vertex))) return tin;
  const kept = keptFaces(tin, (a, b, c) => isKnown(a) && isKnown(b) && isKnown(c));
  if (kept.faces.length === 0) throw new Refusal("terrain.noOverlap");
  return kept;
}

/** A volume is stored as its cut-and-fill map, whose manifest has the figures. */
export async function packVolume(
  { record, map }: ReturnType<typeof measureVolume>,
  packing: Packing,
): Promise<RasterManifest> {
  const { lattice, depths } = map();
  const { west, north, cell, width, height } = lattice;
  const readRows: RasterSource["readRows"] = async (top, count, into) =>
    floatsOf(into).set(depths.subarray(top * width, (top + count) * width));
  return {
    ...(await packRaster(
      { content: "depths", affine: [west, cell, 0, north, 0, -cell], width, height, readRows },
      packing,
    )),
    volume: record,
  };
}
