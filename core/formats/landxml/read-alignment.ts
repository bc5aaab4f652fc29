import { childOf, childrenOf, type Element as Node, numberOf } from "#core/formats/vector/xml.ts";
import { orRefusal, Refusal } from "#core/geodesy/refusal.ts";
import { rounded } from "#core/survey/drawing/space.ts";
import type { Note } from "#core/survey/note.ts";
import type { Finding } from "#core/survey/road/audit.ts";
import type { Chainage } from "#core/survey/road/chainage.ts";
import { rowOfElement } from "#core/survey/road/convert-plan.ts";
import { designOf } from "#core/survey/road/design.ts";
import { degreesOf } from "#core/survey/road/element.ts";
import { SHORTEST } from "#core/survey/road/plan.ts";
import { checkRoad } from "#core/survey/road/road-file.ts";
import { filled, newRoad, type Road, ROAD_LIMITS, type Row } from "#core/survey/road/road.ts";
import { cellOfStation } from "#core/survey/road/stations.ts";
import { type Piece, readGeometry } from "./read-geometry.ts";
import { numbersIn, type Setting } from "./read-setting.ts";

/** The label of the property in which our own exports keep what LandXML has no place for. */
export const OWN_PROPERTY = "cloud-survey:road";

const known = (value: number) => (Number.isFinite(value) ? rounded(value, 9) : undefined);

/** `staInternal` runs on from `staStart` as if there were no equation, and says where one lies. */
function equationsOf(
  nodes: Node[],
  start: number,
  length: number,
  { scale }: Setting,
  notes: Note[],
): Row<"equations">[] {
  const stated = nodes.map(({ attributes, line }) => {
    if (attributes.staIncrement === "decreasing") throw new Refusal("landxml.stationsDecrease", {}, line);
    const [internal, back, ahead] = ["staInternal", "staBack", "staAhead"].map(
      (name) => numberOf(attributes[name]) * scale,
    );
    return { along: internal! - start, back: back!, ahead: ahead!, line };
  });
  if (stated.every(({ along }) => !Number.isNaN(along))) stated.sort((a, b) => a.along - b.along);
  let [from, station] = [0, start];
  return stated.map((equation) => {
    const isOnRoad = (along: number) => along >= from - 0.001 && along <= length + 0.001;
    const byBack = from + equation.back - station;
    const along = [equation.along, byBack].find(isOnRoad);
    if (along === undefined || Number.isNaN(equation.ahead))
      throw new Refusal("landxml.equationOffRoad", {}, equation.line);
    if (Math.abs(equation.along - byBack) > 0.005) {
      const params = {
        size: Math.abs(equation.along - byBack).toFixed(3),
        used: along === byBack ? "staBack" : "staInternal",
      };
      notes.push({ code: "landxml.equationDisagrees", level: "warning", params, line: equation.line });
    }
    const back = rounded(station + along - from, 9);
    [from, station] = [along, equation.ahead];
    return { back, ahead: equation.ahead };
  });
}

const VERTICAL = ["PVI", "ParaCurve", "UnsymParaCurve", "CircCurve"];

function vertexOf(
  { name, text, attributes }: Node,
  start: number,
  chainage: Chainage,
  setting: Setting,
): Row<"profile"> {
  const [internal = NaN, elevation = NaN] = numbersIn(text);
  const sizeOf = (attribute: string) => Math.abs(numberOf(attributes[attribute])) * setting.scale;
  const labelled = chainage.stationAt(internal * setting.scale - start);
  const isUnequal = name === "UnsymParaCurve" && sizeOf("lengthIn") * sizeOf("lengthOut") > 0;
  const [radius, length] = [
    name === "CircCurve" ? sizeOf("radius") : NaN,
    isUnequal ? sizeOf("lengthIn") + sizeOf("lengthOut") : sizeOf("length"),
  ];
  const isSizeless = name !== "PVI" && Number.isNaN(radius) && Number.isNaN(length);
  return filled({
    station: Number.isNaN(internal) ? undefined : cellOfStation({ ...labelled, value: rounded(labelled.value, 9) }),
    elevation: known(elevation * setting.heightScale),
    curve: name === "PVI" ? undefined : name === "CircCurve" ? "circle" : "parabola",
    radius: known(radius),
    // A curve of no stated size must not pass for none.
    length: isSizeless ? "?" : known(length),
    lengthIn: isUnequal ? known(sizeOf("lengthIn")) : undefined,
  });
}

const isExisting = ({ attributes, parent }: Node) => (attributes.state ?? parent?.attributes.state) === "existing";

const isNoRepeat = ({ name, text }: Node, at: number, all: Node[]) =>
  name !== "PVI" || String(numbersIn(text)) !== String(numbersIn(all[at - 1]?.text ?? ""));

/** Where an arc's centre and its stated radius disagree, the centre was used. */
function radiusNotes({ element: { curvature, row }, attributes }: Piece, { scale }: Setting): Note[] {
  const [stated, used] = [numberOf(attributes?.radius) * scale, 1 / curvature].map(Math.abs) as [number, number];
  if (curvature === 0 || !(Math.abs(stated - used) > 0.02)) return [];
  const params = { stated: stated.toFixed(3), used: used.toFixed(3) };
  return [{ code: "landxml.radiusDisagrees", level: "warning", params, line: row }];
}

/** Cross-sections and lettering, where the file is one of ours. */
function ownPartsOf(node: Node, road: Road): Road | undefined {
  const properties = childrenOf(node, "Feature").flatMap((feature) => childrenOf(feature, "Property"));
  const text = properties.find(({ attributes }) => attributes.label === OWN_PROPERTY)?.attributes.value;
  try {
    const { lettering, templates, superelevation, widening } = JSON.parse(text ?? "");
    return checkRoad({ ...road, lettering, templates, superelevation, widening });
  } catch {
    return undefined;
  }
}

export function readAlignment(node: Node, setting: Setting, given: Pick<Road, "unit" | "lettering">, notes: Note[]) {
  const name = node.attributes.name ?? "";
  const pieces = childrenOf(node, "CoordGeom")
    .flatMap((geometry) => readGeometry(geometry, setting))
    .filter(({ element }) => element.length > SHORTEST);
  if (pieces.length === 0) throw new Refusal("landxml.noGeometry", {}, node.line);
  if (pieces.length > ROAD_LIMITS.rows) throw new Refusal("road.tooManyRows", { limit: ROAD_LIMITS.rows }, node.line);
  const firstStated = node.attributes.staStart ?? pieces[0]!.attributes?.staStart;
  const start = numberOf(firstStated ?? "0") * setting.scale;
  if (Number.isNaN(start)) throw new Refusal("landxml.elementIncomplete", { element: node.name }, node.line);
  // Programs differ on whether an element's station follows the equations, and on what it counts from.
  const [origin, ...stations] = pieces.map(({ attributes }) => numberOf(attributes?.staStart) * setting.scale);
  const stationAt = (at: number) =>
    childOf(node, "StaEquation") ? undefined : known(start + stations[at - 1]! - origin!);
  notes.push(...pieces.flatMap((piece) => radiusNotes(piece, setting)).slice(0, 20));
  const rows = pieces.map(({ element, end, statedLength }, at): Row<"elements"> =>
    filled({
      ...rowOfElement(element),
      north: element.north,
      east: element.east,
      azimuth: rounded(degreesOf(element.azimuth), 11),
      station: at === 0 ? start : stationAt(at),
      endNorth: end.north,
      endEast: end.east,
      statedLength: known(statedLength),
    }),
  );
  const length = rows.reduce((sum, row) => sum + (row.length as number), 0);
  const difference = Math.abs(numberOf(node.attributes.length) * setting.scale - length);
  if (difference > 0.01)
    notes.push({
      code: "landxml.lengthDisagrees",
      level: "warning",
      params: { name, size: difference.toFixed(3) },
      line: node.line,
    });

  const equations = equationsOf(childrenOf(node, "StaEquation"), start, length, setting, notes);
  const planned = newRoad({ ...given, plan: { method: "elements", rows }, equations });
  const { chainage } = designOf(planned);
  const designs = childrenOf(node, "Profile")
    .flatMap((profile) => childrenOf(profile, "ProfAlign"))
    .toSorted((a, b) => Number(isExisting(a)) - Number(isExisting(b)))
    .map(({ attributes, children }) => ({
      name: (attributes.name ?? "").slice(0, 255),
      nodes: children.filter((child) => VERTICAL.includes(child.name)).filter(isNoRepeat),
    }))
    .filter(({ nodes }) => nodes.length > 0);
  const profiles = designs.map(({ name, nodes }) => ({
    name,
    rows: nodes.map((each) => vertexOf(each, start, chainage, setting)),
  }));
  if (profiles.length === 0 && pieces.some((piece) => piece.start.height || piece.end.height))
    notes.push({ code: "landxml.heightsAreNoProfile", level: "warning", params: { name }, line: node.line });
  if (profiles.length > 1) {
    const params = {
      name,
      used: profiles[0]!.name,
      others: profiles
        .slice(1, 10)
        .map((other) => other.name)
        .join(", "),
    };
    notes.push({ code: "landxml.severalProfiles", level: "warning", params });
  }

  const plain = orRefusal(() => checkRoad({ ...planned, profiles }));
  if (plain instanceof Refusal) throw new Refusal(plain.code, plain.params, node.line);
  const own = ownPartsOf(node, plain);
  const lineOf = ({ table, row }: Finding) =>
    table === "elements" ? pieces[row]?.element.row : table === "profile" ? designs[0]?.nodes[row]?.line : undefined;
  return { road: own ?? plain, lineOf, isOurs: own !== undefined };
}
