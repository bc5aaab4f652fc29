import { type Stroke, type SymbolName, SYMBOLS } from "#core/survey/symbols.ts";
import { hatchGroups, lines } from "./write-groups.ts";

export const blockNameOf = (symbol: SymbolName): string => `CS_${symbol.toUpperCase()}`;

/** The entities of a symbol's block, each as its type and what follows its common groups. */
export function symbolEntities(symbol: SymbolName): [type: string, body: string][] {
  return (SYMBOLS[symbol] as Stroke[]).map((stroke) => {
    if ("centre" in stroke && !stroke.filled)
      return [
        "CIRCLE",
        lines([100, "AcDbCircle", 10, stroke.centre[0], 20, stroke.centre[1], 30, 0, 40, stroke.radius]),
      ];
    // A disc is two half circles.
    const [spots, bulge] =
      "centre" in stroke
        ? [[-1, 1].map((side) => [stroke.centre[0] + side * stroke.radius, stroke.centre[1]]), 1]
        : [stroke.path, 0];
    const vertices = lines(spots.flatMap(([east, north]) => [10, east!, 20, north!, 42, bulge]));
    return stroke.filled
      ? ["HATCH", hatchGroups([{ count: spots.length, vertices, outer: true }], "")]
      : ["LWPOLYLINE", lines([100, "AcDbPolyline", 90, spots.length, 70, 0]) + vertices];
  });
}
