import { childOf, type Element as Node, numberOf } from "#core/formats/vector/xml.ts";
import { Refusal } from "#core/geodesy/refusal.ts";
import type { Spot } from "#core/survey/arcs.ts";
import { azimuthTo, distanceTo, type Element, endOf, seenFrom, turnOf, wrapped } from "#core/survey/road/element.ts";
import { MOST_TURN } from "#core/survey/road/plan.ts";
import { listedPlaces, type Place, placeOf, type Setting } from "./read-setting.ts";

/** One element of a CoordGeom, with what the file states of it. Its `row` is its line. */
export interface Piece {
  element: Element;
  start: Place;
  end: Place;
  statedLength: number;
  /** Of a line, an arc or a spiral. */
  attributes?: Node["attributes"];
}

const TURN = 2 * Math.PI;
/** In the file's unit: how well coordinates that were rounded to three places fit their own element. */
const FIT = 0.004;

const incomplete = ({ name, line }: Node) => new Refusal("landxml.elementIncomplete", { element: name }, line);

function elementOf(
  node: Node,
  { north, east }: Spot,
  azimuth: number,
  length: number,
  curvature = 0,
  endCurvature = curvature,
): Element {
  const element = { north, east, azimuth, along: 0, length, curvature, endCurvature, row: node.line };
  if (!Number.isFinite(azimuth + length) || !(Math.abs(turnOf(element)) <= MOST_TURN)) throw incomplete(node);
  return element;
}

/** Positive for clockwise, and zero where the file does not say. */
const handOf = ({ attributes: { rot = "" } }: Node): number => ({ cw: 1, ccw: -1 })[rot.trim().toLowerCase()] ?? 0;

/** Which way the road turns at a point of intersection; zero where it is too nearly straight to tell. */
function handAt(start: Spot, corner: Spot | undefined, end: Spot): number {
  const offset = corner ? seenFrom({ ...start, azimuth: azimuthTo(start, end) }, corner).offset : 0;
  return Math.abs(offset) > FIT ? -Math.sign(offset) : 0;
}

function arcOf(node: Node, start: Place, end: Place, stated: number, setting: Setting): Element {
  const [centre, corner] = ["Center", "PI"].map((name) => placeOf(childOf(node, name), setting));
  const chord = distanceTo(start, end);
  const hand = handOf(node) || handAt(start, corner, end) || -handAt(start, centre, end);
  const statedRadius = Math.abs(numberOf(node.attributes.radius)) * setting.scale;
  const measured = centre ? distanceTo(start, centre) : NaN;
  // The stated radius has all its digits, where the coordinates agree with it.
  const radius = Math.abs(measured - statedRadius) > FIT ? measured : statedRadius || measured;
  if (!hand || !(radius > 0)) throw incomplete(node);
  if (!centre) {
    if (chord > 2 * radius + FIT) throw incomplete(node);
    const lesser = 2 * Math.asin(Math.min(chord / 2 / radius, 1));
    const sweep = stated > Math.PI * radius ? TURN - lesser : lesser;
    return elementOf(node, start, azimuthTo(start, end) - (hand * sweep) / 2, sweep * radius, hand / radius);
  }
  const [from, to] = [azimuthTo(centre, start), azimuthTo(centre, end)];
  const least = (((hand * (to - from)) % TURN) + TURN) % TURN;
  // Only its length can tell that an arc goes a whole turn or more, or none at all.
  const turns = Number.isNaN(stated) ? 0 : Math.round((stated / radius - least) / TURN);
  const isWhole = Math.abs(stated - (least + turns * TURN) * radius) <= 10 * FIT;
  const sweep = Math.max(least + (isWhole ? turns * TURN : 0), 0);
  return elementOf(node, start, from + (hand * Math.PI) / 2, sweep * radius, hand / radius);
}

function spiralOf(node: Node, start: Place, end: Place, length: number, setting: Setting): Element {
  const { spiType, radiusStart, radiusEnd } = node.attributes;
  if (spiType?.trim() && spiType.trim().toLowerCase() !== "clothoid")
    throw new Refusal("landxml.spiralType", { type: spiType.slice(0, 40) }, node.line);
  const corner = placeOf(childOf(node, "PI"), setting);
  const hand = handOf(node) || handAt(start, corner, end);
  const [curvature, endCurvature] = [radiusStart, radiusEnd].map((text = "INF") => {
    const radius = /^\s*[+-]?inf(?:inity)?\s*$/i.test(text) ? 0 : Math.abs(numberOf(text)) * setting.scale;
    return radius === 0 || radius > 1e12 ? 0 : hand / radius;
  });
  if (!hand || !(length >= 0) || (curvature === 0 && endCurvature === 0)) throw incomplete(node);
  const shape = elementOf(node, { north: 0, east: 0 }, 0, length, curvature, endCurvature);
  const reach = length > 0 ? endOf(shape) : shape;
  const byChord = azimuthTo(start, end) - azimuthTo(shape, reach);
  const byCorner = corner && Math.abs(turnOf(shape)) < Math.PI ? azimuthTo(start, corner) : undefined;
  // The chord is the longer sight, but would hide a wrong hand or radius, which the point of intersection shows.
  const isBorneOut =
    byCorner === undefined || Math.abs(wrapped(byCorner - byChord)) * distanceTo(start, corner!) <= FIT;
  const fits = Math.abs(distanceTo(start, end) - distanceTo(shape, reach)) <= FIT;
  if (!spiType?.trim() && !(fits && isBorneOut && corner)) throw new Refusal("landxml.spiralUntyped", {}, node.line);
  const element = elementOf(node, start, isBorneOut ? byChord : byCorner, length, curvature, endCurvature);
  if (isBorneOut || !fits) return element;
  // Some programs give the whole bend's point of intersection, which lies behind a spiral that leaves it.
  return seenFrom(element, end).ahead < 0 ? { ...element, azimuth: byChord } : element;
}

function linesThrough(node: Node, places: (Place | undefined)[], statedLength = NaN): Piece[] {
  if (places.length < 2 || places.some((place) => !place || Number.isNaN(place.north + place.east)))
    throw incomplete(node);
  return places.slice(1).map((end, at) => {
    const start = places[at]!;
    return {
      element: elementOf(node, start, azimuthTo(start, end!), distanceTo(start, end!)),
      start,
      end: end!,
      statedLength,
    };
  });
}

function piecesOf(node: Node, setting: Setting): Piece[] {
  const [start, end] = ["Start", "End"].map((name) => placeOf(childOf(node, name), setting));
  const statedLength = Math.abs(numberOf(node.attributes.length)) * setting.scale;
  switch (node.name) {
    case "Line":
      return [{ ...linesThrough(node, [start, end], statedLength)[0]!, attributes: node.attributes }];
    case "IrregularLine":
      return linesThrough(node, [start ?? [], listedPlaces(node, setting), end ?? []].flat());
    case "Chain": {
      const names = node.text.trim().split(/\s+/);
      return linesThrough(
        node,
        names.map((name) => placeOf(setting.named.get(name), setting)),
      );
    }
    case "Curve":
    case "Spiral": {
      if (!start || !end) throw incomplete(node);
      const element = (node.name === "Curve" ? arcOf : spiralOf)(node, start, end, statedLength, setting);
      return [{ element, start, end, statedLength, attributes: node.attributes }];
    }
    case "Feature":
      return [];
    default:
      throw new Refusal("landxml.elementUnknown", { element: node.name.slice(0, 40) }, node.line);
  }
}

/** Headings come from the coordinates, since programs count `dir` from different axes and in both senses. */
export const readGeometry = (geometry: Node | undefined, setting: Setting): Piece[] =>
  geometry?.children.flatMap((node) => piecesOf(node, setting)) ?? [];
