import { orRefusal, Refusal } from "#core/geodesy/refusal.ts";
import type { CoordinateSystem } from "#core/geodesy/system.ts";
import type { SolvedPair } from "./calibration.ts";
import { fitTo, residualsIn } from "./fit.ts";
import { hasHeights, type Tie } from "./geometry.ts";
import { LEAST_PAIRS, leastHeights, type Model } from "./model.ts";
import { rmsOf } from "./spread.ts";

export interface Suspect {
  name: string;
  in: "plan" | "height";
  /** Metres from the fit of the others. */
  miss: number;
}

export const BLUNDER = { metres: 0.05, timesRms: 3 };

const SIZES = {
  plan: ({ north, east }: SolvedPair["residual"]) => Math.hypot(north, east),
  height: ({ height }: SolvedPair["residual"]) => Math.abs(height ?? 0),
};

/** A blunder pulls the fit towards itself, so each point is tested against the fit without it. */
function worstOf(base: CoordinateSystem, ties: Tie[], model: Model, part: Suspect["in"]): Suspect | undefined {
  const judged = part === "plan" ? ties : ties.filter(hasHeights);
  const least = part === "plan" ? LEAST_PAIRS[model.method] : leastHeights(model);
  // The others must have a point to spare, or they agree whatever they are.
  if (least === 0 || judged.length < least + 2) return undefined;
  const tried = part === "plan" ? { ...model, heights: "none" as const } : model;
  const failing = judged.flatMap((tie) => {
    const others = (among: Tie[]) => among.filter((other) => other !== tie);
    const system = orRefusal(() => fitTo(base, others(ties), tried));
    if (system instanceof Refusal) return [];
    const residualOf = residualsIn(system);
    const [miss, rms] = [SIZES[part](residualOf(tie)), rmsOf(others(judged).map(residualOf).map(SIZES[part]))];
    return miss > BLUNDER.metres && miss > BLUNDER.timesRms * rms ? { name: tie.name, miss, rms } : [];
  });
  // A sound point far from the rest may miss by more than the blunder does, but the fit gains less by losing it.
  const [worst] = failing.toSorted((a, b) => a.rms - b.rms);
  return worst && { name: worst.name, in: part, miss: worst.miss };
}

/** The worst point, then the worst of the rest, for as long as most of the control remains. */
export function suspectsAmong(base: CoordinateSystem, ties: Tie[], model: Model): Suspect[] {
  const suspects: Suspect[] = [];
  while (suspects.length + 1 < ties.length / 2) {
    const left = ties.filter((tie) => !suspects.some(({ name }) => name === tie.name));
    const worst = worstOf(base, left, model, "plan") ?? worstOf(base, left, model, "height");
    if (!worst) break;
    suspects.push(worst);
  }
  return suspects;
}
