import { asArcs, joinCurves, type Part, polygonOf } from "./geometry.ts";

/** A geometry by the type numbers of Simple Features, which GeoPackage and FlatGeobuf share. */
export interface Tree {
  type: number;
  paths: number[][];
  members: Tree[];
}

const TYPES = [
  "",
  "point",
  "line",
  "polygon",
  "point",
  "line",
  "collection",
  "collection",
  "arcs",
  "compound",
  "curvePolygon",
  "collection",
  "collection",
  "",
  "",
  "collection",
  "polygons",
  "polygon",
] as const;

function curveOf({ type, paths: [path = []], members }: Tree): number[] {
  return TYPES[type] === "compound" ? joinCurves(members.map(curveOf)) : TYPES[type] === "arcs" ? asArcs(path) : path;
}

/** Throws a `RangeError` for a type that there is not. */
export function partsOfTree(tree: Tree): Part[] {
  const { paths, members } = tree;
  const kind = TYPES[tree.type];
  if (!kind) throw new RangeError("no such geometry");
  if (kind === "arcs" || kind === "compound") return [{ kind: "line", vertices: curveOf(tree) }];
  if (kind === "curvePolygon") return polygonOf([...paths, ...members.map(curveOf)]);
  if (members.length > 0) return members.flatMap(partsOfTree);
  if (kind === "point" || kind === "line") return paths.map((vertices) => ({ kind, vertices }));
  return kind === "polygons" ? paths.map((vertices) => ({ kind: "ring", vertices })) : polygonOf(paths);
}
