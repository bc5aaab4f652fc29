import type { CloudPoint } from "./bulk/cloud.ts";
import { FeatureTableBuilder } from "./feature-table-builder.ts";
import { groundHeight, scatter, SITE_ORIGIN, steps } from "./sample-site.ts";
import { triangulate } from "./surface/triangulate.ts";

const WORDS = {
  "en-US": { terrain: "Terrain", pile: "Gravel stockpile", cloud: "Stockpile scan" },
  "zh-CN": { terrain: "地形", pile: "碎石料堆", cloud: "料堆点云" },
  "ru-RU": { terrain: "Рельеф", pile: "Склад щебня", cloud: "Скан склада" },
};

/** A ridge with a half cone at each end, in metres from the site's origin. It lies between two rows of ground shots. */
export const PILE = { north: 60, west: 190, east: 228, reach: 6, height: 4.2 };
const [UNCLASSIFIED, GROUND] = [1, 2];

function pileDepth(north: number, east: number): number {
  const away = Math.hypot(north - PILE.north, Math.max(PILE.west - east, east - PILE.east, 0));
  return PILE.height * Math.max(1 - away / PILE.reach, 0);
}

const shotAt = (north: number, east: number, above = pileDepth(north, east)) => ({
  north: SITE_ORIGIN.north + north,
  east: SITE_ORIGIN.east + east,
  height: groundHeight(north, east) + above,
});

const inMillimetres = (value: number) => Math.round(1000 * value) / 1000;

/** A closed ring at a distance from the pile's ridge. */
function ringAt(reach: number) {
  const ring = [PILE.east, PILE.west].flatMap((east, half) =>
    steps(0, 180, 10).map((degrees) => {
      const angle = (degrees / 180 + half) * Math.PI;
      return shotAt(PILE.north + reach * Math.cos(angle), east + reach * Math.sin(angle));
    }),
  );
  return [...ring, ring[0]!].map(({ north, east, height }) => ({
    north: inMillimetres(north),
    east: inMillimetres(east),
    height: inMillimetres(height),
  }));
}

function scan(): CloudPoint[] {
  const spots = steps(44, 76, 0.25).flatMap((north) => steps(172, 246, 0.25).map((east) => [north, east] as const));
  const shaded = (colour: CloudPoint["colour"], seed: number) =>
    colour.map((band) => Math.round(band + 14 * scatter(seed))) as CloudPoint["colour"];
  const ground = spots.map(([row, column], nth): CloudPoint => {
    const [north, east] = [row + 0.1 * scatter(2 * nth), column + 0.1 * scatter(2 * nth + 1)];
    const depth = pileDepth(north, east);
    const colour = shaded(depth > 0 ? [168, 164, 156] : [150, 132, 96], 3 * nth);
    return { ...shotAt(north, east, depth + 0.008 * scatter(5 * nth)), colour, class: GROUND };
  });
  const conveyor = steps(0, 14, 0.1).flatMap((run) =>
    steps(-0.5, 0.5, 0.1).map((across): CloudPoint => ({
      ...shotAt(PILE.north + across, PILE.east + 14 - run, 0.8 + 0.38 * run),
      colour: [226, 168, 24],
      class: UNCLASSIFIED,
    })),
  );
  return [...ground, ...conveyor];
}

/** The sample site's ground with a stockpile on it, a boundary around the pile, and a scan of it under its conveyor. */
export function sampleTerrain(language: keyof typeof WORDS) {
  const lattice = steps(0, 205, 10.25)
    .flatMap((north) => steps(-15, 335, 10).map((east) => [north, east] as const))
    .filter(([north, east]) => Math.abs(north - PILE.north) > 8 || east < PILE.west - 8 || east > PILE.east + 8)
    .map(([north, east]) => shotAt(north, east));
  const columnOf = (axis: "north" | "east" | "height") =>
    Float64Array.from(lattice, (shot) => inMillimetres(shot[axis]));
  const ridge = [PILE.west, PILE.east].map((east) => shotAt(PILE.north, east));
  const { tin } = triangulate({ north: columnOf("north"), east: columnOf("east"), height: columnOf("height") }, [
    ridge.map((end) => ({ ...end, height: inMillimetres(end.height) })),
    ringAt(PILE.reach),
  ]);
  const boundary = new FeatureTableBuilder([]);
  const vertices = ringAt(PILE.reach + 1).map((corner) => ({ ...corner, height: null }));
  boundary.add({ id: 1, shape: "area", name: WORDS[language].pile, code: "", attributes: {}, vertices });
  return { names: WORDS[language], tin, boundary: boundary.finish(), cloud: scan() };
}
