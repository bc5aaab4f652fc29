import { WGS84 } from "#core/geodesy/known-systems.ts";
import { parseSystem } from "#core/geodesy/parse-system.ts";
import type { CoordinateSystem } from "#core/geodesy/system.ts";
import { createTransform } from "#core/geodesy/transform.ts";
import { geocentricOf, geodeticOf, levelFrameAt } from "#core/survey/bulk/geocentric.ts";
import type { Triple } from "#core/survey/bulk/manifest.ts";
import { gridAt } from "#core/survey/measure-surfaces.ts";
import { along, turned } from "#core/survey/photos/camera.ts";
import { about, product, type Rotation, transposed } from "./rotation.ts";

/** In plan, between two longitudes and latitudes. */
export const metresApart = (a: Triple, b: Triple): number =>
  Math.hypot(...along(geocentricOf([a[0], a[1], 0]), geocentricOf([b[0], b[1], 0]), -1));

/** The height stays as it is. Null outside either system. */
export function moverOf(from: CoordinateSystem, to: CoordinateSystem): (position: Triple) => Triple | null {
  const transform = createTransform(from, to);
  return ([east, north, height]) => {
    const moved = transform.point({ east, north, height });
    return moved && [moved.east, moved.north, height];
  };
}

/** From true east, north and up at a place to the grid's. */
export const toGridNorth = (grid: CoordinateSystem | null, [east, north]: Triple): Rotation =>
  about("z", (grid?.kind === "projected" && gridAt(grid, { east, north })?.convergence) || 0);

/** A place's own UTM zone and then its neighbours, since a site on an edge is worked in one of them throughout. */
export function zonesAround(place: Triple): { system: CoordinateSystem; spot: Triple }[] {
  return [0, -1, 1].flatMap((step) => {
    const zone = ((Math.floor((place[0] + 180) / 6) + step + 60) % 60) + 1;
    const system = parseSystem(`EPSG:${(place[1] < 0 ? 32_700 : 32_600) + zone}`);
    const spot = moverOf(WGS84, system)(place);
    return spot ? { system, spot } : [];
  });
}

const levelAxesAt = (place: Triple): Rotation =>
  transposed(levelFrameAt(place).filter((_, at) => at < 12 && at % 4 < 3));

/** Metres east, north and up of `origin`, as longitude, latitude and height. */
export const placeOfLevel = (origin: Triple, offset: Triple): Triple =>
  geodeticOf(along(geocentricOf(origin), turned(levelAxesAt(origin), offset), 1));

/** From east, north and up at one place to those at another. */
export const levelTurn = (from: Triple, to: Triple): Rotation =>
  product(transposed(levelAxesAt(to)), levelAxesAt(from));
