import type { TFunction } from "i18next";
import { METRES_PER_UNIT } from "#core/geodesy/units.ts";
import type { Difference } from "#core/survey/compare/compare.ts";
import { type Limits, type Reading, sharesOf } from "#core/survey/compare/gauge.ts";
import type { Judged } from "#core/survey/compare/judge.ts";

export function nameOf({ before, after }: Difference): string {
  const { name, id } = (after ?? before)!;
  return name || before?.name || `#${id}`;
}

function lengthInWords(t: TFunction, { system }: Reading, metres: number): string {
  if (!system) return metres.toFixed(3);
  if (system.unit === "metre" && metres < 1) return t("compare.millimetres", { number: Math.round(metres * 1000) });
  return `${(metres / METRES_PER_UNIT[system.unit]).toFixed(3)}\u00A0${t(`units.symbol.${system.unit}`)}`;
}

/** "P104 moved 32 mm, 3 added, 1 missing". It names the worst point, by whichever of plan and height is worse. */
export function headlineOf(t: TFunction, { beyond, added, missing, within }: Judged, limits: Limits, reading: Reading) {
  function worst(difference: Difference): string {
    const offset = difference.offset!;
    const [inPlan, inHeight] = sharesOf(offset, limits);
    const way = inPlan >= inHeight ? "moved" : offset.height! > 0 ? "higher" : "lower";
    const length = lengthInWords(t, reading, way === "moved" ? offset.horizontal : Math.abs(offset.height!));
    return t(`compare.headline.${way}`, { name: nameOf(difference), length });
  }
  const parts = [
    beyond[0] ? worst(beyond[0]) : t(within.length > 0 ? "compare.headline.within" : "compare.headline.noPairs"),
    beyond.length > 1 && t("compare.headline.more", { number: beyond.length - 1 }),
    added.length > 0 && t("compare.headline.added", { number: added.length }),
    missing.length > 0 && t("compare.headline.missing", { number: missing.length }),
  ];
  return parts.filter(Boolean).join(t("compare.comma"));
}
