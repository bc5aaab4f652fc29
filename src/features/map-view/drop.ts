import type { Layer } from "#core/contract/schemas/layers.ts";
import { unionOf } from "#core/survey/feature-table.ts";
import type { Bounds } from "#core/survey/features.ts";
import { extentOf, isOnEarth } from "#src/state/map-focus.ts";

/** About 20 km. Layers that lie further apart are not of one site, and together would each be a speck. */
const SITE_DEGREES = 0.2;

/** Of the last file's layers, the fullest: a job's points, say, and not its one distant base. */
export function mainLayerOf(arrived: Layer[]): Layer {
  const { importId } = arrived.at(-1)!.version;
  return arrived
    .filter(({ version }) => version.importId === importId)
    .reduce((main, layer) => (layer.version.count >= main.version.count ? layer : main));
}

/** A layer with those of its drop that lie at the same site. Off the Earth, only one file's are known to. */
export function extentOfDrop({ version, projectId }: Layer, drop: Layer[]): Bounds | null {
  const own = extentOf(version);
  if (!own) return null;
  const isNear = (bounds: Bounds | null) => bounds?.every((edge, at) => Math.abs(edge - own[at]!) < SITE_DEGREES);
  const isBeside = ({ version: other }: Layer) =>
    isOnEarth(version)
      ? isOnEarth(other) && isNear(extentOf(other))
      : !isOnEarth(other) && other.importId === version.importId;
  const beside = drop.filter((layer) => layer.projectId === projectId && isBeside(layer));
  return unionOf([own, ...beside.map((layer) => extentOf(layer.version))]);
}
