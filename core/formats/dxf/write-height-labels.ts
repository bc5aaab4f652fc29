import { heightsOf, kindOf } from "#core/formats/export/geometry.ts";
import type { FeatureTable } from "#core/survey/features.ts";

/** Rounds the digits and not their binary value, in which 1.005 lies below the half. */
function rounded(height: number, decimals: number): string {
  const [digits, power] = Math.abs(height).toExponential().split("e");
  const whole = Math.round(Number(`${digits}e${Number(power) + decimals}`));
  return ((Math.sign(height) * whole) / 10 ** decimals).toFixed(decimals);
}

/** Points' heights all have `decimals`. A layer's contours all have the fewest that tell them as well. */
export function createHeightLabels(decimals: number) {
  const ofContours = new WeakMap<FeatureTable, number>();
  function contourDecimals(table: FeatureTable): number {
    let most = 0;
    for (let row = 0; row < table.count && most < decimals; row++) {
      if (kindOf(table, row) !== "line" || heightsOf(table, row) !== "level") continue;
      const fraction = rounded(table.height[table.vertexStarts[row]!]!, decimals).split(".")[1]!;
      most = Math.max(most, fraction.replace(/0+$/, "").length);
    }
    return most;
  }
  return {
    ofPoint(digits: string): string {
      const isAsWanted = (digits.split(".")[1]?.length ?? 0) === decimals;
      return !digits || isAsWanted ? digits : rounded(Number(digits), decimals);
    },
    ofContour(digits: string, table: FeatureTable): string {
      if (!ofContours.has(table)) ofContours.set(table, contourDecimals(table));
      return rounded(Number(digits), ofContours.get(table)!);
    },
  };
}
