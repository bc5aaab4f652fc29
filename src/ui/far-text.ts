import type { TFunction } from "i18next";
import type { Space } from "#core/survey/drawing/space.ts";

/** Rounded, and in kilometres once metres would be too many digits to take in. */
export function farText(t: TFunction, { system, geographic }: Space, distance: number) {
  const unit = system?.unit ?? (geographic ? "metre" : "unknown");
  return unit === "metre" && distance >= 10_000
    ? { distance: Math.round(distance / 1000), unit: t("units.symbol.kilometre") }
    : { distance: Math.round(distance), unit: t(`units.symbol.${unit}`) };
}
