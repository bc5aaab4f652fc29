import { Refusal } from "#core/geodesy/refusal.ts";

export const CAD_LIMITS = {
  dxfMegabytes: 512,
  dwgMegabytes: 64,
  /** With every block expanded. */
  entities: 3_000_000,
  vertices: 15_000_000,
  blockDepth: 64,
  /** Strokes of hatch patterns. Past either, a hatch is a tint. */
  strokesPerHatch: 20_000,
  strokes: 1_000_000,
  attributeColumns: 200,
  attributeCells: 50_000_000,
  /** Of the curves and hatches, whose cost their size does not show. A few seconds' worth. */
  steps: 200_000_000,
  /** A coordinate beyond this is a placeholder such as 1e20, or damage. */
  coordinate: 1e12,
} as const;

/** Bounds the work on one drawing. */
export class Budget {
  strokesLeft: number = CAD_LIMITS.strokes;
  private steps = 0;

  spend(steps: number): void {
    this.steps += steps;
    if (this.steps > CAD_LIMITS.steps) throw new Refusal("cadTooIntricate");
  }
}
