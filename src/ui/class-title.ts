import type { TFunction } from "i18next";
import { type ColourClass, placesOfRanges } from "#core/survey/style/classes.ts";

/** `all` are the layer's classes, whose limits share their decimal places. */
export function classTitle(t: TFunction, each: ColourClass, all: ColourClass[]): string {
  if (each.kind === "value") return each.value;
  if (each.kind !== "range") return t(`projectMap.class.${each.kind}`);
  const [from, to] = [each.from, each.to].map((limit) => limit.toFixed(placesOfRanges(all)));
  // A dash between negative limits would read as a sign.
  return from === to ? from! : `${from} ${all.some((one) => one.kind === "range" && one.from < 0) ? "…" : "–"} ${to}`;
}
