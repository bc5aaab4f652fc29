import { useMemo } from "react";
import { create } from "zustand";
import type { Matching, MATCHES } from "#core/survey/compare/compare.ts";
import type { Limits, Reading } from "#core/survey/compare/gauge.ts";
import { formReader, typedAs } from "#core/survey/drawing/typed-form.ts";
import { metresPerUnitOf } from "#core/survey/quality/job.ts";
import type { Tolerances } from "#core/survey/quality/tolerances.ts";
import { typingHabits } from "#src/features/rtk/typed.ts";

export type Length = "horizontal" | "vertical" | "radius";

interface Choices {
  by: (typeof MATCHES)[number];
  withRejected: boolean;
  /** With the metres in the unit that they were typed in, since "0.1" is another length in feet. */
  typed: Partial<Record<Length, string>> & { unit?: number };
}

const USUAL_RADIUS = 0.5;

export const useChoices = create<Choices>(() => ({ by: "name", withRejected: false, typed: {} }));

/** How points are paired and judged. Each is null while one of its fields cannot be read. */
export function useCriteria(reading: Reading, tolerances: Tolerances, sameBase: boolean) {
  const { by: chosenBy, withRejected, typed: kept } = useChoices();
  const unit = metresPerUnitOf(reading);
  const own = kept.unit === unit ? kept : {};
  const usual = { horizontal: tolerances.repeatHorizontal, vertical: tolerances.repeatVertical, radius: USUAL_RADIUS };
  const textOf = (field: Length) => own[field] ?? typedAs(usual[field] / unit, 3);
  const typed = { horizontal: textOf("horizontal"), vertical: textOf("vertical"), radius: textOf("radius") };
  const form = formReader(typed, reading, typingHabits());

  const by = sameBase ? "id" : chosenBy;
  const needsRadius = by === "place" || by === "nameOrPlace";
  const [horizontal, vertical] = [form.unsigned("horizontal") * unit, form.unsigned("vertical") * unit];
  const radius = needsRadius ? form.positive("radius") * unit : 0;
  return {
    typed,
    needsRadius,
    problems: form.problems,
    type: (field: Length, text: string) => useChoices.setState({ typed: { ...own, unit, [field]: text } }),
    limits: useMemo<Limits | null>(
      () => (Number.isNaN(horizontal + vertical) ? null : { horizontal, vertical }),
      [horizontal, vertical],
    ),
    matching: useMemo<Matching | null>(
      () => (Number.isNaN(radius) ? null : { by, radius, withRejected }),
      [by, radius, withRejected],
    ),
  };
}
