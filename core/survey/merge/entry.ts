import { sameCoordinates } from "#core/geodesy/known-systems.ts";
import { hasHeightModel } from "#core/geodesy/refinements.ts";
import type { CoordinateSystem } from "#core/geodesy/system.ts";
import type { Placement, Step } from "#core/survey/layer.ts";
import { observedCoordinates, observedPlacement, placing } from "#core/survey/steps/chain.ts";
import type { Conversion } from "#core/survey/steps/step.ts";

interface Placed {
  placement: Placement | null;
  coordinates: "grid" | "geographic";
  steps: Step[];
}

const isAlike = (a: CoordinateSystem, b: CoordinateSystem) =>
  sameCoordinates(a, b) && a.height.kind === b.height.kind && hasHeightModel(a) === hasHeightModel(b);

const isLevelled = (system: CoordinateSystem) => hasHeightModel(system) || system.height.kind === "orthometric";

/** Those of a layer's conversions that numbers in this system have behind them, and must not go through twice. */
export function conversionsBehind(steps: Step[], system: CoordinateSystem | null): Conversion[] {
  const conversions = placing(steps);
  if (!system || conversions.length === 0) return [];
  const stages = [conversions[0]!.from, ...conversions.map(({ to }) => to)];
  const alike = stages.findIndex((stage) => isAlike(stage, system));
  if (alike >= 0) return conversions.slice(0, alike);
  return isLevelled(system) ? conversions.slice(0, Math.max(0, stages.findIndex(hasHeightModel))) : [];
}

/**
 * Where the target's own file was recorded, if the source may well be there too: it has merely taken the project's
 * system, which changed after the first day, while the controller's job may not have.
 */
export function rivalPlacement(target: Placed, source: Placed): Placement | null {
  if (placing(target.steps).length === 0 || placing(source.steps).length > 0) return null;
  const observed = observedPlacement(target.steps, target.placement)!;
  const isPossible = source.coordinates === observedCoordinates(target.steps, target.coordinates);
  const isGuessed = source.placement?.origin === "project" && !isAlike(source.placement.system, observed.system);
  return isPossible && isGuessed ? observed : null;
}
