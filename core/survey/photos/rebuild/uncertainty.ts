import { RADIANS_PER_DEGREE } from "#core/geodesy/units.ts";
import type { Photo, PhotoTask } from "#core/survey/photos/task.ts";
import { quantile } from "#core/survey/strays.ts";
import { layoutOf, normalsOf } from "./bundle.ts";
import { LENS_UNKNOWNS, POSE_UNKNOWNS } from "./collinearity.ts";
import type { Tied } from "./tie.ts";

const PROBES = 150;
/** The shared sigma holds for this share of the tie points. The rest lie at the scene's edges, or far off. */
const COVERED = 0.9;

/**
 * A task has no room for a covariance matrix. So each number of a pose or a lens states its error with all else held,
 * and `shared` states how far the errors of all of them together move the tie points.
 */
export function uncertaintyOf({ bundle, priors, normal: solved, excess }: Tied) {
  const { normal, followers } = normalsOf(bundle, priors);
  const poses = bundle.poses.map((_, nth): Photo["sigma"] => {
    const [east, north, height, ...turns] = [0, 1, 2, 3, 4, 5].map((at) =>
      normal.heldSigmaOf(POSE_UNKNOWNS * nth + at),
    );
    return { plan: Math.max(east!, north!), height: height!, angle: Math.max(...turns) / RADIANS_PER_DEGREE };
  });
  const lenses = bundle.lenses.map((_, nth) => normal.heldSigmaOf(layoutOf(bundle).lens + LENS_UNKNOWNS * nth));

  const stride = Math.ceil(followers.length / PROBES);
  // A scene that is tied to nothing has no place to be wrong about.
  const probes = followers.filter((_, nth) => priors.anchors.length > 0 && nth % stride === 0);
  const spreads = probes.flatMap((probe) =>
    probe ? [solved.covarianceOf(probe.drags).map((row, axis) => excess * Math.sqrt(row[axis]!))] : [],
  );
  const shared: PhotoTask["sharedSigma"] = {
    plan:
      quantile(
        spreads.map(([east, north]) => Math.max(east!, north!)),
        COVERED,
      ) || 0,
    height:
      quantile(
        spreads.map(([, , height]) => height!),
        COVERED,
      ) || 0,
  };
  return { poses, lenses, shared };
}
