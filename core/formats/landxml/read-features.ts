import { ARC_MIDDLE, type Part } from "#core/formats/vector/geometry.ts";
import { LayerDraft } from "#core/formats/vector/layer-draft.ts";
import type { Tallies } from "#core/formats/vector/tallies.ts";
import { putOwn } from "#core/formats/vector/values.ts";
import { childOf, childrenOf, type Element } from "#core/formats/vector/xml.ts";
import { orRefusal, Refusal } from "#core/geodesy/refusal.ts";
import type { FeatureTable } from "#core/survey/features.ts";
import { arcsOf } from "#core/survey/road/draw.ts";
import { distanceTo, kindOf, poseOn } from "#core/survey/road/element.ts";
import { type Piece, readGeometry } from "./read-geometry.ts";
import { type Place, placeOf, type Setting } from "./read-setting.ts";

const OWN_ATTRIBUTES = { name: "name", code: "code", desc: "description", area: "area", owner: "owner" };

function valuesOf(draft: LayerDraft, element: Element): string[] {
  const values: string[] = [];
  for (const [attribute, column] of Object.entries(OWN_ATTRIBUTES)) {
    const value = element.attributes[attribute];
    if (value) putOwn(draft, values, column, value, column === "area" ? "number" : undefined);
  }
  for (const { attributes } of childrenOf(element, "Feature").flatMap((feature) => childrenOf(feature, "Property")))
    if (attributes.label && attributes.value) putOwn(draft, values, attributes.label, attributes.value);
  return values;
}

const vertexOf = ({ north, east, height }: Place, join = 0) => [east, north, height, join];

export function pointsOf(points: Element[], setting: Setting, tallies: Tallies): FeatureTable {
  const draft = new LayerDraft(tallies);
  // One that only refers to another lists it in a second group.
  for (const point of points.filter(({ text, attributes }) => text.trim() || !attributes.pntRef)) {
    const place = placeOf(point, setting);
    const { code, desc } = point.attributes;
    const features = childrenOf(point.parent, "Feature").filter(
      ({ attributes }) => attributes.name && attributes.name === point.attributes.featureRef,
    );
    // Civil 3D keeps the field code as the description, where it writes no code.
    const attributes = code || !desc ? point.attributes : { ...point.attributes, code: desc, desc: "" };
    if (!place) draft.skip("badCoordinates", point.line);
    else
      draft.add(
        [{ kind: "point", vertices: vertexOf(place) }],
        valuesOf(draft, { ...point, attributes, children: features }),
        undefined,
        point.line,
      );
  }
  return draft.finish();
}

/** A new part begins where a piece does not start at the end of the one before. */
function pathsOf(pieces: Piece[]): number[][] {
  const paths: number[][] = [];
  for (const [at, { element, start, end }] of pieces.entries()) {
    if (at === 0 || distanceTo(pieces[at - 1]!.end, start) > 0.01) paths.push(vertexOf(start));
    const arcs = kindOf(element) === "line" || element.length === 0 ? [] : arcsOf(element);
    const between = (distance: number, join: number) => {
      const height = start.height + ((end.height - start.height) * distance) / element.length;
      return vertexOf({ ...poseOn(element, distance), height }, join);
    };
    for (const [nth, { along, length }] of arcs.entries()) {
      if (nth > 0) paths.at(-1)!.push(...between(along, 0));
      paths.at(-1)!.push(...between(along + length / 2, ARC_MIDDLE));
    }
    paths.at(-1)!.push(...vertexOf(end));
  }
  return paths;
}

function partsOf(pieces: Piece[], isParcel: boolean): Part[] {
  return pathsOf(pieces).map((vertices, nth) => {
    const isClosed = Math.hypot(vertices[0]! - vertices.at(-4)!, vertices[1]! - vertices.at(-3)!) <= 0.01;
    if (!isParcel || !isClosed) return { kind: "line", vertices };
    vertices.splice(-4, 2, vertices[0]!, vertices[1]!);
    return { kind: nth === 0 ? "ring" : "hole", vertices };
  });
}

/** Parcels as areas, and plan features as lines. A parcel that does not close stays a line. */
export function shapesOf(elements: Element[], setting: Setting, tallies: Tallies): FeatureTable {
  const draft = new LayerDraft(tallies);
  for (const element of elements) {
    const isParcel = element.name === "Parcel";
    if (isParcel && !childOf(element, "CoordGeom")) continue;
    const geometries = childrenOf(element, "CoordGeom");
    const parts = orRefusal(() => geometries.flatMap((geometry) => partsOf(readGeometry(geometry, setting), isParcel)));
    if (parts instanceof Refusal) {
      tallies.add(parts.code, "skipped", parts.line, parts.params);
      continue;
    }
    if (isParcel && parts.some(({ kind }) => kind === "line"))
      tallies.add("landxml.parcelsOpen", "warning", element.line);
    draft.add(parts, valuesOf(draft, element), undefined, element.line);
  }
  return draft.finish();
}
