import type { TFunction } from "i18next";
import type { ColourClass } from "#core/survey/style/classes.ts";

const digits = (value: number) => String(Number(Math.abs(value) < 1 ? value.toPrecision(4) : value.toFixed(3)));

export function classTitle(t: TFunction, each: ColourClass): string {
  if (each.kind === "value") return each.value;
  if (each.kind !== "range") return t(`projectMap.class.${each.kind}`);
  return each.from === each.to ? digits(each.from) : `${digits(each.from)} – ${digits(each.to)}`;
}
