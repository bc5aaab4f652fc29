import { sameCoordinates } from "#core/geodesy/known-systems.ts";
import { Refusal } from "#core/geodesy/refusal.ts";
import type { CoordinateSystem } from "#core/geodesy/system.ts";
import { checkSystem, createTransform } from "#core/geodesy/transform.ts";
import type { Placement } from "#core/survey/layer.ts";
import { overlap } from "./reach.ts";
import { isConversion, type Step } from "./step.ts";

/** Those that put the whole layer in another system. */
export const placing = (steps: Step[]) => steps.filter(isConversion).filter(({ replaces }) => replaces);

/** Where a version's stored numbers lie, given the placement of those that it shows. */
export function observedPlacement(steps: Step[], shown: Placement | null): Placement | null {
  const [first] = placing(steps);
  return first ? { system: first.from, origin: first.replaces! } : shown;
}

export function observedCoordinates(steps: Step[], shown: "grid" | "geographic"): "grid" | "geographic" {
  return placing(steps)[0]?.from.kind === "geographic" ? "geographic" : shown;
}

/** Where the numbers lie once these steps have run. */
export function placementAfter(steps: Step[], observed: Placement | null): Placement | null {
  const last = placing(steps).at(-1);
  return last ? { system: last.to, origin: "user" } : observed;
}

/** What a step that follows these gives as its `after`. A geoid leaves the unit and the grid as they were. */
export const convertedBy = (steps: Step[]): string | undefined =>
  placing(steps).findLast(({ from, to }) => !sameCoordinates(from, to))?.to.name;

export function isSameSystem(a: CoordinateSystem, b: CoordinateSystem | undefined): boolean {
  if (!b || !sameCoordinates(a, b)) return false;
  const heights = [a, b].map(({ height }) => height.kind);
  return createTransform(a, b).identity && (heights[0] === heights[1] || heights.includes("unknown"));
}

/** Refuses steps of which one was made for other numbers than those that now reach it. */
export function checkChain(steps: Step[], observed: Placement | null): void {
  steps.forEach((step, at) => {
    const earlier = steps.slice(0, at);
    const system = placementAfter(earlier, observed)?.system;
    const refusal = (code: string) => new Refusal(code, { step: at + 1 });
    if (step.kind === "bed" && earlier.some((each) => each.kind === "bed" && overlap(each, step)))
      throw refusal("stepBedTwice");
    if (!isConversion(step)) {
      if (step.after !== convertedBy(earlier)) throw refusal("stepForOtherNumbers");
      return;
    }
    createTransform(checkSystem(step.from), checkSystem(step.to));
    if (!system) throw refusal("stepNeedsPlacement");
    const [fromDegrees, toDegrees] = [step.from.kind === "geographic", step.to.kind === "geographic"];
    if (step.replaces ? toDegrees && !fromDegrees : toDegrees !== fromDegrees) throw refusal("stepNeedsGrid");
    if (step.replaces && (step.featureIds ?? step.ranges)) throw refusal("stepPlacesPart");
    if (!isSameSystem(step.replaces ? step.from : step.to, system)) throw refusal("stepForOtherNumbers");
  });
}

/** The system of the numbers that reach the step at `at`, in a layer that ends up in `shown`. */
export const systemAtStep = (steps: Step[], at: number, shown: CoordinateSystem | null): CoordinateSystem | null =>
  placing(steps.slice(at))[0]?.from ?? shown;
