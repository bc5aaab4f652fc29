import type { Shape, Vertex } from "#core/survey/features.ts";
import { adding, type Edit, type Outcome, type Refused } from "./edit.ts";
import { joined, pathsOf, sidesOf } from "./paths.ts";
import { faultOfArea } from "./rings.ts";
import { planeAt } from "./sides.ts";
import { samePlace, type Space } from "./space.ts";

export interface Label {
  name: string;
  code: string;
}

const drawn = (shape: Shape, vertices: Vertex[], { name, code }: Label): Edit =>
  adding({ shape, name: name.trim(), code: code.trim(), attributes: {}, vertices });

export const drawSpot = (vertex: Vertex, label: Label): Edit => drawn("point", [joined(vertex, "continue")], label);

/** Back to the first vertex, with its very digits. An arc that lacks its end ends there. */
export function closed(vertices: Vertex[]): Vertex[] {
  const [first, last] = [vertices[0], vertices.at(-1)];
  if (!first || !last || vertices.length === 1) return vertices;
  return [...(samePlace(first, last) ? vertices.slice(0, -1) : vertices), joined(first, "continue")];
}

export function faultOfArcs(space: Space, vertices: Vertex[]): Refused | null {
  const sides = vertices[0] ? sidesOf(planeAt(space, vertices[0]), vertices) : [];
  const straight = sides.find(({ middle, arc }) => middle && !arc);
  return straight ? { reason: "straightArc", at: straight.middle! } : null;
}

export function drawLine(space: Space, vertices: Vertex[], label: Label): Outcome {
  if (vertices.every((vertex) => samePlace(vertex, vertices[0]!))) return { reason: "lineTooShort" };
  if (vertices.at(-1)!.join === "arcMiddle") return { reason: "arcUnfinished" };
  return faultOfArcs(space, vertices) ?? drawn("line", vertices, label);
}

export function drawArea(space: Space, vertices: Vertex[], label: Label): Outcome {
  if (vertices.length < 3) return { reason: "areaTooSmall" };
  const ring = closed(vertices);
  const fault = faultOfArcs(space, ring) ?? faultOfArea(pathsOf(planeAt(space, ring[0]!), ring));
  return fault ?? drawn("area", ring, label);
}
