import { asEllipsoidal, type Geoid, withGeoid, withPlainHeights } from "#core/geodesy/geoid.ts";
import { fitsHeights, hasHeightModel, knowsEllipsoid } from "#core/geodesy/refinements.ts";
import { Refusal } from "#core/geodesy/refusal.ts";
import type { CoordinateSystem } from "#core/geodesy/system.ts";
import type { Placement } from "#core/survey/layer.ts";
import { isSameSystem } from "./chain.ts";
import { type Conversion, isConversion, type Reach, type Step } from "./step.ts";

const kindOf = (...systems: CoordinateSystem[]) =>
  systems.some(({ calibration }) => calibration) ? "calibration" : "system";

/**
 * Takes a whole layer into another system. Heights that the conversion cannot change keep their own kind, whatever the
 * chosen system says of its own. `ellipsoidal` is the user's word for heights whose kind is not stated.
 */
export function conversionTo({ system: from, origin }: Placement, chosen: CoordinateSystem, ellipsoidal = false) {
  const takenAsEllipsoidal = ellipsoidal && !knowsEllipsoid(from) && hasHeightModel(chosen);
  const converts = (takenAsEllipsoidal || knowsEllipsoid(from)) && knowsEllipsoid(chosen);
  const to = converts
    ? chosen
    : from.geoid && !fitsHeights(from)
      ? withGeoid(chosen, from.geoid)
      : withPlainHeights(chosen, from.height);
  const step: Conversion = { kind: kindOf(from, chosen), featureIds: null, from, to, replaces: origin };
  return takenAsEllipsoidal ? { ...step, ellipsoidal: true as const } : step;
}

/** For points that were recorded in another system than the layer's, as after a controller's job was set up wrongly. */
export function conversionFrom(recordedIn: CoordinateSystem, { system: to }: Placement, reach: Reach): Conversion {
  return { kind: kindOf(recordedIn, to), ...reach, from: recordedIn, to };
}

/** With no `reach`, it is of the whole layer. */
export function geoidStep({ system, origin }: Placement, geoid: Geoid, reach?: Reach): Conversion {
  if (system.kind === "local") throw new Refusal("systemLocalGrid", { name: system.name });
  const to = withGeoid(system, geoid);
  if (!reach) {
    const step: Conversion = { kind: "geoid", featureIds: null, from: system, to, replaces: origin };
    return knowsEllipsoid(system) ? step : { ...step, ellipsoidal: true };
  }
  if (system.height.kind === "ellipsoidal") throw new Refusal("stepMixesHeights");
  return { kind: "geoid", ...reach, from: asEllipsoidal(system), to };
}

/** Going back to the system that the last step left takes that step away, so that the observed digits return. */
export function stepsInto(steps: Step[], shown: Placement, chosen: CoordinateSystem): Step[] {
  const step = conversionTo(shown, chosen);
  const last = steps.at(-1);
  if (last && isConversion(last) && last.replaces && last.kind !== "geoid" && isSameSystem(last.from, chosen))
    return steps.slice(0, -1);
  return isSameSystem(shown.system, step.to) ? steps : [...steps, step];
}
