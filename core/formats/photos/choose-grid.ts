import { asEllipsoidal } from "#core/geodesy/geoid.ts";
import { areaContains, WGS84 } from "#core/geodesy/known-systems.ts";
import { Refusal } from "#core/geodesy/refusal.ts";
import type { CoordinateSystem } from "#core/geodesy/system.ts";
import type { Triple } from "#core/survey/bulk/manifest.ts";
import type { Bounds } from "#core/survey/features.ts";
import type { Placement } from "#core/survey/layer.ts";
import { metresApart, moverOf } from "./frames.ts";
import { info, type Poses, warning } from "./poses.ts";

export interface Surroundings {
  /** Of poses whose file names no system. Null leaves them unplaced. */
  system?: CoordinateSystem | null;
  project?: { system: CoordinateSystem | null; sites: Bounds[] };
}

const SAME_SITE_METRES = 1000;
/** In degrees. */
const [NEAR_PROJECT, NEAR_AREA] = [0.2, 1];
/** A model in a frame of its own has small numbers, which some grids would put on the map all the same. */
const LEAST_GRID_NUMBER = 1000;

const swapped = ([east, north, height]: Triple): Triple => [north, east, height];

/** By a photo's own position, else by the project's other layers, else by the system's area of use. */
function suits(system: CoordinateSystem, position: Triple, own: Triple | undefined, sites: Bounds[] = []): boolean {
  const place = moverOf(system, WGS84)(position);
  if (!place) return false;
  if (own) return metresApart(place, own) < SAME_SITE_METRES;
  if (sites.length > 0) return sites.some((site) => areaContains(site, place[0], place[1], NEAR_PROJECT));
  return !system.area || areaContains(system.area, place[0], place[1], NEAR_AREA);
}

/** Settles what poses are in. `witness` is one of their positions, with that photo's own in degrees if it has one. */
export function withSystem(
  poses: Poses,
  { system: given, project }: Surroundings,
  witness: { position: Triple; own?: Triple } | undefined,
): Poses & { placement: Placement | null } {
  const placed = (system: CoordinateSystem, origin: Placement["origin"]) => ({
    system: poses.isEllipsoidal ? asEllipsoidal(system) : system,
    origin,
  });
  if (poses.system && (poses.system.kind === "geographic" || poses.source !== "table" || !given))
    return { ...poses, placement: placed(poses.system, "file") };
  if (!witness) return { ...poses, placement: null };
  if (given?.kind === "geographic") throw new Refusal("layerNeedsGrid", { system: given.name });
  const unplaced = { ...poses, placement: null, notes: [...poses.notes, warning("onNoGrid")] };
  const { position, own } = witness;
  const isSmall = poses.source !== "table" && Math.hypot(position[0], position[1]) < LEAST_GRID_NUMBER;
  const system = given !== undefined ? given : poses.system === null || isSmall ? null : project?.system;
  if (!system || system.kind === "geographic") return unplaced;

  const placement = placed(system, given ? "user" : "project");
  const fits = (spot: Triple) => system.kind === "local" || suits(system, spot, own, project?.sites);
  if (fits(position))
    return { ...poses, placement, notes: [...poses.notes, ...(poses.mayBeSwapped ? [info("xTakenAsEast")] : [])] };
  if (!poses.mayBeSwapped || !fits(swapped(position))) return given ? { ...poses, placement } : unplaced;
  const shots = poses.shots.map((shot) => ({ ...shot, position: shot.position && swapped(shot.position) }));
  return { ...poses, shots, placement, notes: [...poses.notes, warning("xTakenAsNorth")] };
}
