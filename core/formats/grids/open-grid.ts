import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex } from "@noble/hashes/utils.js";
import type { Source } from "#core/formats/io.ts";
import { WGS84_ELLIPSOID } from "#core/geodesy/ellipsoids.ts";
import { cutToArea, type NodeSource, overlaps } from "#core/geodesy/grids/cut.ts";
import type { Geoid, ShiftGrid } from "#core/geodesy/grids/grid.ts";
import { readProjection } from "#core/geodesy/proj-string.ts";
import { Refusal } from "#core/geodesy/refusal.ts";
import type { Area, CoordinateSystem } from "#core/geodesy/system.ts";
import type { GridFile } from "./grid-file.ts";
import { openGtx } from "./gtx.ts";
import { openNtv2 } from "./ntv2.ts";

/** Cuts an opened model to a site. */
export type Cutter<Grid> = (area: Area) => Promise<Grid>;

/** No geoid is further from the ellipsoid. Past the second, a value is a producer's way of writing none. */
const METRES = { geoid: 120, none: 999 };

async function openFile(source: Source): Promise<GridFile> {
  const start = String.fromCharCode(...(await source.read(0, Math.min(4, source.size))));
  if (["II*\0", "MM\0*", "II+\0", "MM\0+"].includes(start))
    return (await import("./geotiff-grid.ts")).openGeoTiffGrid(source);
  const file = (await openNtv2(source)) ?? (await openGtx(source));
  if (file) return file;
  throw new Refusal(/\.gtx$/i.test(source.name) ? "gridDamaged" : "gridUnreadable", { name: source.name });
}

/** Not by Web Crypto, which a page on plain HTTP lacks. */
async function identityOf(source: Source) {
  const hash = sha256.create();
  for await (const bytes of source.stream()) hash.update(bytes);
  const name = source.name.replace(/(?<=.)\.\w+$/, "").trim();
  return { name: name.slice(0, 255) || source.name, sha256: bytesToHex(hash.digest()) };
}

const finestFirst = (parts: NodeSource[]) =>
  parts.toSorted(({ lattice: a }, { lattice: b }) => a.stepEast * a.stepNorth - b.stepEast * b.stepNorth);

function covers({ lattice }: NodeSource, [west, south, east, north]: Area): boolean {
  return overlaps(lattice, [west, south, west, south]) && overlaps(lattice, [east, north, east, north]);
}

/** From GTX or GeoTIFF. */
export async function openGeoid(source: Source): Promise<Cutter<Geoid>> {
  const file = await openFile(source);
  if (file.kind !== "geoid") throw new Refusal("gridNotAGeoid", { name: source.name });
  const identity = await identityOf(source);
  const parts = finestFirst(file.parts);
  return async (area) => {
    const part = parts.find((each) => covers(each, area)) ?? parts.findLast(({ lattice }) => overlaps(lattice, area));
    const { lattice, bands } = (await cutToArea(source.name, part ? [part] : [], area, 5))[0]!;
    const separations = bands[0]!.map((value) => (value !== null && Math.abs(value) < METRES.none ? value : null));
    if (separations.every((value) => value === null)) throw new Refusal("gridMissesSite", { name: source.name });
    if (separations.some((value) => Math.abs(value ?? 0) > METRES.geoid))
      throw new Refusal("gridNotAGeoid", { name: source.name });
    return { ...identity, ...lattice, separations };
  };
}

/** Whether the file leads to the system's datum. Its ellipsoids tell, unless they are alike or left blank. */
function isReversed({ axes }: GridFile, name: string, system: CoordinateSystem): boolean {
  if (!axes || ![axes.from, axes.to].every((axis) => Math.abs(axis - WGS84_ELLIPSOID.a) < 5000)) return false;
  const own = readProjection(system.projection).ellipsoid.a;
  const leads = (from: number, to: number) => Math.abs(axes.from - from) < 1.5 && Math.abs(axes.to - to) < 1.5;
  if (leads(own, WGS84_ELLIPSOID.a)) return false;
  if (leads(WGS84_ELLIPSOID.a, own)) return true;
  throw new Refusal("gridOtherDatums", { name, system: system.name, from: String(axes.from), to: String(axes.to) });
}

/** From NTv2, or from PROJ's GeoTIFF of one. */
export async function openShiftGrid(source: Source, system: CoordinateSystem): Promise<Cutter<ShiftGrid>> {
  const file = await openFile(source);
  if (file.kind !== "shift") throw new Refusal("gridNotAShift", { name: source.name });
  const reversed = isReversed(file, source.name, system);
  const identity = await identityOf(source);
  return async (area) => {
    const cuts = await cutToArea(source.name, finestFirst(file.parts), area, 6);
    const patches = cuts.map(({ lattice, bands }) => ({ ...lattice, east: bands[0]!, north: bands[1]! }));
    return { ...identity, reversed, patches };
  };
}
