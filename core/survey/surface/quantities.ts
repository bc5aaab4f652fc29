import { WGS84 } from "#core/geodesy/known-systems.ts";
import { Refusal } from "#core/geodesy/refusal.ts";
import type { CoordinateSystem } from "#core/geodesy/system.ts";
import { createTransform } from "#core/geodesy/transform.ts";
import { METRES_PER_UNIT } from "#core/geodesy/units.ts";
import { legBetween } from "#core/survey/drawing/space.ts";
import { boundsOf, unionOf } from "#core/survey/feature-table.ts";
import type { Note } from "#core/survey/note.ts";
import { drape, runsOf } from "./drape.ts";
import { heightsOn, type Lattice, latticeOver } from "./lattice.ts";
import { type Area, Region } from "./region.ts";
import { levelerOf, type Tin } from "./tin.ts";
import { type Levelled, NO_POINTS, triangulate } from "./triangulate.ts";
import { type Volume, volumeOf } from "./volume.ts";

/** `toe` is a surface spanned across each boundary's own line on the ground. */
export type Base = Tin | number | "toe";

export interface Quantity extends Volume {
  /** Of its boundary; empty for a whole surface. */
  name: string;
  /** Of the boundary, or with none of the surface. What is not `area` had no data. */
  wholeArea: number;
}

const MAP_CELLS = 1000;

function toeOf(surface: Tin, region: Region, name: string, notes: Note[]): Tin {
  const runs = region.rings.flatMap((ring) => runsOf(drape(surface, ring)));
  const lengthOf = (line: { north: number; east: number }[]) =>
    line.slice(1).reduce((sum, to, at) => sum + Math.hypot(to.north - line[at]!.north, to.east - line[at]!.east), 0);
  const [known, whole] = [runs, region.rings].map((lines) => lines.reduce((sum, line) => sum + lengthOf(line), 0)) as [
    number,
    number,
  ];
  if (known < whole / 2) throw new Refusal("terrain.toeOffSurface", { name });
  if (known < whole * 0.999) {
    const params = { name, percent: (100 * (1 - known / whole)).toFixed(1) };
    notes.push({ code: "terrain.toePartlyOff", level: "warning", params });
  }
  return triangulate(NO_POINTS, runs).tin;
}

/** A volume in a grid is not the ground's where the grid's scale is far from one, as Web Mercator's is. */
export function scaleNotes({ north, east }: Tin, system: CoordinateSystem | null): Note[] {
  if (system?.kind !== "projected") return [];
  const transform = createTransform(system, WGS84);
  const [here, ...others] = [
    [0, 0],
    [10, 0],
    [0, 10],
  ].map(([up, across]) => transform.point({ north: north[0]! + up!, east: east[0]! + across!, height: null }));
  const sides = others.map((other) =>
    here && other ? legBetween({ system: WGS84, geographic: true }, here, other).distance : NaN,
  );
  const excess = (10 * METRES_PER_UNIT[system.unit]) ** 2 / (sides[0]! * sides[1]!) - 1;
  const params = { percent: (100 * Math.abs(excess)).toFixed(1), system: system.name };
  return Math.abs(excess) > 0.005 ? [{ code: "terrain.gridDistorts", level: "warning", params }] : [];
}

/** Writes surface less base into the cells of a lattice that lie within the region. */
function paint(
  depths: Float32Array,
  lattice: Lattice,
  tops: Float32Array,
  bases: Float32Array | number,
  region?: Region,
): void {
  const { west, north, cell, width, height } = lattice;
  for (let row = 0; row < height; row++) {
    const ends = region
      ?.crossingsAt(north - (row + 0.5) * cell)
      .map((east) => Math.ceil((east - west) / cell - 0.5)) ?? [0, width];
    for (let nth = 0; nth < ends.length; nth += 2) {
      for (let at = row * width + Math.max(ends[nth]!, 0); at < row * width + Math.min(ends[nth + 1]!, width); at++)
        depths[at] = tops[at]! - (typeof bases === "number" ? bases : bases[at]!);
    }
  }
}

/** One quantity for each boundary, or one for the whole surface. The map is only a picture: no figure comes from it. */
export function quantitiesOf(surface: Tin, base: Base, areas: Area[]) {
  if (base === "toe" && areas.length === 0) throw new Refusal("terrain.toeNeedsBoundary");
  const notes: Note[] = [];
  const parts = (areas.length > 0 ? areas : [undefined]).map((area) => {
    const [name, region] = [area?.name ?? "", area && new Region(area)];
    return { name, region, under: base === "toe" ? toeOf(surface, region!, name, notes) : base };
  });
  const quantities = parts.map(({ name, region, under }): Quantity => {
    const volume = volumeOf(surface, under, region);
    return {
      name,
      ...volume,
      wholeArea: region?.size ?? (typeof under === "number" ? volume : volumeOf(surface, 0)).area,
    };
  });
  if (quantities.every(({ area }) => area === 0)) throw new Refusal("terrain.noOverlap");
  const covers = parts.flatMap(({ region }) => region ?? []);
  const overlaps = ({ cover, size }: Region, at: number) =>
    covers.slice(at + 1).some((other) => volumeOf(cover, other.cover).area > 1e-4 * size);
  if (covers.some(overlaps)) notes.push({ code: "terrain.boundariesOverlap", level: "warning" });

  function map(): { lattice: Lattice; depths: Float32Array } {
    const bounds = unionOf(parts.map(({ region }) => region?.bounds ?? boundsOf(surface)))!;
    const lattice = latticeOver(bounds, Math.max(bounds[2] - bounds[0], bounds[3] - bounds[1]) / MAP_CELLS);
    const tops = heightsOn(surface, lattice);
    const depths = new Float32Array(tops.length).fill(NaN);
    const shared = typeof base === "object" ? heightsOn(base, lattice) : undefined;
    for (const { region, under } of parts)
      paint(depths, lattice, tops, typeof under === "number" ? under : (shared ?? heightsOn(under, lattice)), region);
    return { lattice, depths };
  }
  return { quantities, notes, map };
}

/** Surveyed heights against a surface. A difference is the point's less the surface's: adding the mean fits the surface to them. */
export function residualsOf<Point extends Levelled>(surface: Tin, points: Point[]) {
  const levelAt = levelerOf(surface);
  const all = points.map((point) => ({ ...point, difference: point.height - levelAt(point) }));
  const checked = all
    .filter(({ difference }) => !Number.isNaN(difference))
    .sort((a, b) => Math.abs(b.difference) - Math.abs(a.difference));
  const meanOf = (power: number) =>
    checked.reduce((sum, { difference }) => sum + difference ** power, 0) / checked.length;
  return { checked, unchecked: all.length - checked.length, mean: meanOf(1), rmse: Math.sqrt(meanOf(2)) };
}
