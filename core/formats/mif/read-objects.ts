import { ARC_MIDDLE, type Part } from "#core/formats/vector/geometry.ts";
import { nestRings } from "#core/formats/vector/nest-rings.ts";
import { RADIANS_PER_DEGREE } from "#core/geodesy/units.ts";
import type { Look } from "#core/survey/look.ts";
import { readStyle } from "./read-style.ts";
import type { Words } from "./read-words.ts";

export interface MifObject {
  parts: Part[];
  look: Look;
  /** Its only part is then its foot and a spot one letter's height above. */
  text?: string;
}

/** The header's `Transform`: multipliers, then displacements. */
export type Transform = [number, number, number, number];
type Box = [west: number, south: number, east: number, north: number];

const CHORD_DEGREES = 2;

/** Anticlockwise. A circle on a grid stays an arc; an ellipse, and any curve in degrees, becomes chords. */
function curveIn([west, south, east, north]: Box, from: number, sweep: number, isGrid: boolean): number[] {
  const [across, up] = [(east - west) / 2, (north - south) / 2];
  const isCircle = isGrid && Math.abs(across - up) <= 1e-6 * up;
  const steps = isCircle ? (sweep === 360 ? 4 : 2) : Math.ceil(sweep / CHORD_DEGREES);
  return Array.from({ length: steps + 1 }, (_, nth) => {
    const angle = (from + (((sweep * nth) / steps) % 360)) * RADIANS_PER_DEGREE;
    return [
      west + across * (1 + Math.cos(angle)),
      south + up * (1 + Math.sin(angle)),
      NaN,
      isCircle && nth % 2 === 1 ? ARC_MIDDLE : 0,
    ];
  }).flat();
}

function roundedIn([west, south, east, north]: Box, diameter: number, isGrid: boolean): number[] {
  const size = Math.min(diameter, east - west, north - south);
  const corners = [
    [east - size, north - size],
    [west, north - size],
    [west, south],
    [east - size, south],
  ] as const;
  return corners.flatMap(([x, y], nth) => curveIn([x, y, x + size, y + size], nth * 90, 90, isGrid));
}

export function objectReader(
  words: Words,
  [scaleEast, scaleNorth, shiftEast, shiftNorth]: Transform,
  isGrid: boolean,
): () => MifObject {
  const vertex = () =>
    [words.number() * scaleEast + shiftEast, words.number() * scaleNorth + shiftNorth, NaN, 0] as const;
  function path(count?: number): number[] {
    const vertices: number[] = [];
    words.repeat(() => vertices.push(...vertex()), count);
    return vertices;
  }
  function box(): Box {
    const [[x1, y1], [x2, y2]] = [vertex(), vertex()];
    return [Math.min(x1, x2), Math.min(y1, y2), Math.max(x1, x2), Math.max(y1, y2)];
  }

  function parts(): Part[] {
    if (words.take("none")) return [];
    if (words.take("point")) return [{ kind: "point", vertices: path(1) }];
    if (words.take("multipoint")) return [{ kind: "point", vertices: path() }];
    if (words.take("line")) return [{ kind: "line", vertices: path(2) }];
    if (words.take("pline"))
      return words.repeat(
        (): Part => ({ kind: "line", vertices: path() }),
        words.take("multiple") ? words.number() : 1,
      );
    if (words.take("region")) return nestRings(words.repeat(() => path()));
    if (words.take("ellipse")) return [{ kind: "ring", vertices: curveIn(box(), 0, 360, isGrid), isComputed: true }];
    if (words.take("arc")) {
      const [around, from, to] = [box(), words.number(), words.number()];
      return [
        {
          kind: "line",
          vertices: curveIn(around, from, (((to - from) % 360) + 360) % 360 || 360, isGrid),
          isComputed: true,
        },
      ];
    }
    const isRounded = words.take("roundrect");
    if (!isRounded && !words.take("rect")) throw words.refusal();
    const [west, south, east, north] = box();
    const diameter = isRounded ? words.number() * Math.abs(scaleEast) : 0;
    if (diameter > 0)
      return [{ kind: "ring", vertices: roundedIn([west, south, east, north], diameter, isGrid), isComputed: true }];
    return [
      { kind: "ring", vertices: [west, south, NaN, 0, east, south, NaN, 0, east, north, NaN, 0, west, north, NaN, 0] },
    ];
  }

  /** The box is that of the level text, which then turns about its top left corner. */
  function text(): MifObject {
    const [said, [west, south, , north], { look, angle }] = [words.quoted(), box(), readStyle(words)];
    const height = (north - south) / said.split("\n").length;
    const stretch = isGrid ? 1 : 1 / Math.cos(north * RADIANS_PER_DEGREE);
    const up = [
      west - height * stretch * Math.sin(angle * RADIANS_PER_DEGREE),
      north + height * Math.cos(angle * RADIANS_PER_DEGREE),
    ];
    return {
      parts: [{ kind: "line", vertices: [west, north, NaN, 0, ...up, NaN, 0] }],
      look: { ...look, baseline: "top" },
      text: said,
    };
  }

  const styled = (): MifObject => ({ parts: parts(), look: readStyle(words).look });
  return () => {
    if (words.take("text")) return text();
    if (!words.take("collection")) return styled();
    const members = words.repeat(styled);
    return { parts: members.flatMap((member) => member.parts), look: members[0]?.look ?? {} };
  };
}
