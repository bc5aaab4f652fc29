import type { Spot } from "#core/survey/arcs.ts";
import { beside, type Element, endOf, kindOf, seenFrom, turnOf } from "#core/survey/road/element.ts";

/** `value` must be escaped already. */
export const attributesOf = (values: Record<string, string | number | undefined>): string =>
  Object.entries(values)
    .map(([name, value]) =>
      value === undefined ? "" : ` ${name}="${typeof value === "number" ? plain(value) : value}"`,
    )
    .join("");

/** To eight places, so that the heading of a short element survives, and never with an exponent. */
export const plain = (value: number): string =>
  value
    .toFixed(8)
    .replace(/\.?0+$/, "")
    .replace(/^-0$/, "0");

const spotIn = (tag: string, { north, east }: Spot) => `<${tag}>${plain(north)} ${plain(east)}</${tag}>`;

/** No `dir` is written, since programs disagree on what it is counted from. */
export function elementXml(element: Element, staStart: number): string {
  const { length, curvature, endCurvature } = element;
  const [kind, turn, end] = [kindOf(element), turnOf(element), endOf(element)];
  const [first, last] = [spotIn("Start", element), spotIn("End", end)];
  if (kind === "line") return `<Line${attributesOf({ staStart, length })}>${first}${last}</Line>`;
  const rot = turn > 0 ? "cw" : "ccw";
  if (kind === "arc") {
    const attributes = attributesOf({ staStart, length, rot, crvType: "arc", radius: Math.abs(1 / curvature) });
    return `<Curve${attributes}>${first}${spotIn("Center", beside(element, 1 / curvature))}${last}</Curve>`;
  }
  const [radiusStart, radiusEnd] = [curvature, endCurvature].map((bent) => (bent === 0 ? "INF" : Math.abs(1 / bent)));
  const { ahead, offset } = seenFrom(element, end);
  // The tangents of a spiral that turns half a circle never meet.
  const corner = beside(element, 0, Math.abs(Math.sin(turn)) < 1e-9 ? length / 2 : ahead - offset / Math.tan(turn));
  const attributes = attributesOf({ staStart, length, rot, spiType: "clothoid", radiusStart, radiusEnd });
  return `<Spiral${attributes}>${first}${spotIn("PI", corner)}${last}</Spiral>`;
}
