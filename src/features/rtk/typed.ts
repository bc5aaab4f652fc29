import type { TFunction } from "i18next";
import type { Space } from "#core/survey/drawing/space.ts";
import type { Habits } from "#core/survey/drawing/typed-numbers.ts";
import { quoted } from "#core/survey/editing/checks.ts";
import type { Problem } from "#core/survey/drawing/typed-form.ts";
import { usesDecimalComma } from "#src/ui/cells/apply-plan.ts";

export const typingHabits = (): Habits => ({ notation: "degrees", decimalComma: usesDecimalComma() });

/** A label with the unit of a space's lengths. */
export const withUnit = (t: TFunction, { system }: Space, label: string): string =>
  system ? `${label}, ${t(`units.symbol.${system.unit}`)}` : label;

export function problemText(t: TFunction, problem: Problem | undefined, typed: string): string | undefined {
  const params = { value: quoted(typed.trim()) };
  return problem && t(`rtk.problem.${problem}`, { ...params, defaultValue: t(`table.problem.${problem}`, params) });
}
