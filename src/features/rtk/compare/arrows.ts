import type { TFunction } from "i18next";
import type { Reading } from "#core/survey/compare/gauge.ts";
import { type Judged, type Outcome } from "#core/survey/compare/judge.ts";
import { type Arrow, placerOnMap } from "#src/state/map-review.ts";

/** Of each outcome, the worst. */
const MOST_ARROWS = 2000;

/** From the reference to the checked point. One with no pair says which side lacks it. */
export function arrowsOf(t: TFunction, judged: Judged, outcomes: readonly Outcome[], { system }: Reading): Arrow[] {
  const place = placerOnMap(system);
  return outcomes.flatMap((outcome) =>
    judged[outcome].slice(0, MOST_ARROWS).flatMap((difference): Arrow | [] => {
      const { before, after, offset } = difference;
      const [from, to] = [place((before ?? after)!), place((after ?? before)!)];
      if (!from || !to) return [];
      if (offset) return { from, to, tone: outcome === "beyond" ? "beyond" : "within" };
      return { from, to, tone: "off", label: t(`notes.comparison.outcome.${outcome}`) };
    }),
  );
}
