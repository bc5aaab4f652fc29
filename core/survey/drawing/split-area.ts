import type { Spot } from "#core/survey/arcs.ts";
import type { Feature, Vertex } from "#core/survey/features.ts";
import { meetings, nearPairs } from "./crossings.ts";
import { closed } from "./draw.ts";
import { type Outcome, replacing } from "./edit.ts";
import { keyOf, ringsOfFaces } from "./faces.ts";
import { isClosed, type Path, pathsOf, verticesOf } from "./paths.ts";
import { crossingOf, encloses, isOn, liesWithin, signedArea } from "./rings.ts";
import { cutSide, flat, fractionAt, gap, planeAt, reversed, type Side, sideOf, spotAt, vertexAt } from "./sides.ts";
import { samePlace, type Space } from "./space.ts";
import { vertexOnSide } from "./split-line.ts";

const turned = (ring: Side[]): Side[] => ring.map(reversed).reverse();

/** Both are cut wherever they meet, at vertices that they share. The boundary's own vertices come first. */
function noded(boundary: Side[], cut: Side[]): [boundary: Side[], cut: Side[]] {
  const { plane } = boundary[0]!;
  const isAt = (vertex: Vertex, spot: Spot) => gap(flat(plane, vertex), spot) <= 2 * plane.touch;
  const nodes: Vertex[] = [];
  const stops = new Map<Side, Vertex[]>();
  const all = [...boundary, ...cut];
  for (const [i, k] of nearPairs(all)) {
    if (i >= boundary.length || k < boundary.length) continue;
    const [side, blade] = [all[i]!, all[k]!];
    for (const spot of meetings(side, blade)) {
      const fraction = fractionAt(side, spot);
      const drawn = [blade.from, blade.to].find((vertex) => isAt(vertex, spot));
      const node =
        [...nodes, side.from, side.to].find((vertex) => isAt(vertex, spot)) ??
        (drawn ? vertexOnSide(side, fraction, drawn) : vertexAt(side, fraction));
      nodes.push(node);
      for (const each of [side, blade]) stops.set(each, [...(stops.get(each) ?? []), node]);
    }
  }
  const settled = (vertex: Vertex) => nodes.find((node) => isAt(node, flat(plane, vertex))) ?? vertex;
  return [
    boundary.flatMap((side) => cutSide(side, stops.get(side) ?? [])),
    cut.flatMap((blade) =>
      cutSide(sideOf(plane, settled(blade.from), blade.middle, settled(blade.to)), stops.get(blade) ?? []),
    ),
  ];
}

/** Each outline with the holes that it is the least to hold, the largest first. */
function piecesOf(rings: Side[][]): Path[][] {
  const outlines = rings.filter((ring) => signedArea(ring) > 0).sort((a, b) => signedArea(b) - signedArea(a));
  const pieces = outlines.map((sides) => [{ hole: false, sides }]);
  for (const sides of rings.filter((ring) => signedArea(ring) < 0)) {
    pieces.findLast(([outline]) => liesWithin(sides, outline!.sides))?.push({ hole: true, sides });
  }
  return pieces;
}

/**
 * Along a line that runs right across the area, or a closed one within it. The largest piece keeps the feature's id,
 * and the parts that the line does not touch. Every piece keeps its name, code, attributes and look.
 */
export function splitArea(space: Space, feature: Feature, line: Vertex[]): Outcome {
  if (feature.look?.image) return { reason: "fixedCorners" };
  const plane = planeAt(space, feature.vertices[0]!);
  const [cut] = pathsOf(plane, line);
  if (!cut) return { reason: "cutNotAcross" };
  const knot = crossingOf([cut]);
  if (knot) return { reason: "cutCrossesItself", at: knot };

  const rings = pathsOf(plane, feature.vertices).map((path) => {
    const whole = isClosed(path) ? path : pathsOf(plane, closed(verticesOf([path])))[0]!;
    return { hole: path.hole, sides: whole.sides.filter(({ from, to }) => !samePlace(from, to)) };
  });
  const own = crossingOf(rings);
  if (own) return { reason: "crossesItself", at: own };
  const outline = rings.flatMap(({ hole, sides }) => (signedArea(sides) < 0 === hole ? sides : turned(sides)));
  if (outline.length === 0) return { reason: "areaTooSmall" };

  const [boundary, blades] = noded(outline, cut.sides);
  const inside = blades.filter((blade) => {
    const spot = spotAt(blade, 0.5);
    return !isOn(outline, spot) && rings.filter(({ sides }) => encloses(sides, spot)).length % 2 === 1;
  });
  const pieces = piecesOf(ringsOfFaces(boundary, inside));
  if (pieces.length <= rings.filter(({ hole }) => !hole).length) return { reason: "cutNotAcross" };

  const ends = new Set(inside.flatMap(({ from, to }) => [keyOf(from), keyOf(to)]));
  const isCut = (paths: Path[]) => paths.some(({ sides }) => sides.some(({ from }) => ends.has(keyOf(from))));
  const [largest, ...others] = pieces.filter(isCut);
  const clockwise = signedArea(rings[0]!.sides) < 0;
  const featureOf = (paths: Path[]): Feature => ({
    ...feature,
    vertices: verticesOf(paths.map(({ hole, sides }) => ({ hole, sides: clockwise ? turned(sides) : sides }))),
  });
  const untouched = pieces.filter((paths) => !isCut(paths)).flat();
  return replacing([featureOf([...largest!, ...untouched])], others.map(featureOf));
}
