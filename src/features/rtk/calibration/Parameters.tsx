import { useTranslation } from "react-i18next";
import type { Solution } from "#core/geodesy/calibration/solve.ts";
import { METRES_PER_UNIT } from "#core/geodesy/units.ts";
import { rounded } from "#core/survey/drawing/space.ts";
import { Facts } from "#src/ui/Panel.tsx";

const listed = (values: number[], places: number) =>
  values.map((value) => rounded(value, places).toFixed(places)).join(", ");

export function Parameters({ solution: { system, calibration, scale, rms } }: { solution: Solution }) {
  const { t } = useTranslation();
  const { plane, geocentric, height } = calibration;
  const lengths = (...values: number[]) =>
    `${listed(
      values.map((value) => value / METRES_PER_UNIT[system.unit]),
      3,
    )}\u00A0${t(`units.symbol.${system.unit}`)}`;
  const slopes = height?.coefficients.slice(1, 3).map((slope) => slope * 1e6) ?? [];
  const facts = {
    rmsPlan: lengths(rms.horizontal),
    rmsHeight: rms.vertical !== null && lengths(rms.vertical),
    scale: scale.toFixed(8),
    rotation: plane && `${listed([plane.rotation], 6)}°`,
    shift: plane && lengths(plane.shift.north, plane.shift.east),
    rotations: geocentric && `${listed(geocentric.rotation, 4)}″`,
    translations: geocentric && lengths(...geocentric.translation),
    lift: height && lengths(height.coefficients[0]!),
    slope: slopes.length > 0 && `${listed(slopes, 1)}\u00A0ppm`,
  };
  return (
    <Facts
      rows={Object.entries(facts).flatMap(([key, text]): [string, string][] =>
        text ? [[t(`calibrate.fact.${key}`), text]] : [],
      )}
    />
  );
}
