import type { TFunction } from "i18next";
import type { Aimed } from "#core/survey/drawing/aiming.ts";
import type { Space } from "#core/survey/drawing/space.ts";

export const unitOf = (t: TFunction, { system, geographic }: Space): string =>
  t(`units.symbol.${system?.unit ?? (geographic ? "metre" : "unknown")}`);

export const bearingTitle = (t: TFunction, { geographic }: Space): string =>
  geographic ? t("draw.field.trueBearing") : t("draw.field.bearing");

/** What the cursor has snapped to, or null if to nothing. */
export function snapTitle(t: TFunction, { by }: Aimed): string | null {
  if (typeof by === "string") return null;
  const what = t(`draw.snapped.${by.kind}`);
  return `${by.name ? `${what} ${by.name.slice(0, 40)}` : what} · ${by.source.name}`;
}
