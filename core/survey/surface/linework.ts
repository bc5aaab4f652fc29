import { Refusal } from "#core/geodesy/refusal.ts";
import { flattenArcs } from "#core/survey/arcs.ts";
import { codeKey } from "#core/survey/codes/code-set.ts";
import { lookAt, rowsOfIds, takeRows } from "#core/survey/feature-table.ts";
import { type FeatureTable, JOINS, SHAPES } from "#core/survey/features.ts";
import { textAt } from "#core/survey/text-column.ts";
import type { Area } from "./region.ts";
import type { Tin } from "./tin.ts";
import type { Levelled } from "./triangulate.ts";

const [NEW_PART, NEW_HOLE] = [JOINS.indexOf("newPart"), JOINS.indexOf("newHole")];

/** A feature's parts, each as its paths. Points and texts have none. */
export function partsAt(
  { shapes, vertexStarts, joins, north, east, height }: FeatureTable,
  row: number,
): Levelled[][][] {
  const parts: Levelled[][][] = [];
  if (SHAPES[shapes[row]!] === "point" || SHAPES[shapes[row]!] === "text") return parts;
  for (let at = vertexStarts[row]!; at < vertexStarts[row + 1]!; at++) {
    if (parts.length === 0 || joins[at] === NEW_PART) parts.push([[]]);
    else if (joins[at] === NEW_HOLE) parts.at(-1)!.push([]);
    parts.at(-1)!.at(-1)!.push({ north: north[at]!, east: east[at]!, height: height[at]! });
  }
  return parts;
}

const isRing = (path: Levelled[]) =>
  path.length > 3 && path[0]!.north === path.at(-1)!.north && path[0]!.east === path.at(-1)!.east;

/** Whether a drawing is a surface already: several triangles or quadrangles with heights, and nothing else that has any. */
export function isOfFaces(table: FeatureTable): boolean {
  let faces = 0;
  for (let row = 0; row < table.count; row++) {
    if (SHAPES[table.shapes[row]!] === "text") continue;
    for (const path of partsAt(table, row).flat()) {
      if (path.every(({ height }) => !height)) continue;
      if (SHAPES[table.shapes[row]!] !== "area" || path.length > 5) return false;
      faces++;
    }
    if (SHAPES[table.shapes[row]!] === "point" && table.height[table.vertexStarts[row]!]) return false;
  }
  return faces > 1;
}

/** Whether a feature is an area or a closed line. It goes by the ends alone, so that a list of many is quick. */
export function enclosesAt({ shapes, vertexStarts, north, east }: FeatureTable, row: number): boolean {
  const [shape, first, last] = [SHAPES[shapes[row]!], vertexStarts[row]!, vertexStarts[row + 1]! - 1];
  return (
    shape === "area" ||
    (shape !== "point" && last - first > 2 && north[first] === north[last] && east[first] === east[last])
  );
}

/** A grid's areas and closed lines, or those with these ids. One with no name goes by its id. */
export function areasIn(all: FeatureTable, ids?: number[]): Area[] {
  const table = flattenArcs(ids ? takeRows(all, rowsOfIds(all, ids)) : all, 0.0005, "grid");
  const areas = Array.from(table.ids).flatMap((id, row) => {
    const parts = enclosesAt(table, row) ? partsAt(table, row) : [];
    return parts.length > 0 && parts.flat().every(isRing) ? { name: textAt(table.names, row) || `#${id}`, parts } : [];
  });
  if (areas.length === 0 || (ids && areas.length < new Set(ids).size)) throw new Refusal("terrain.noAreas");
  return areas;
}

/** What a feature is, for leaving it out: its code's first word without a number, or else its drawing's layer. */
export function kindAt(table: FeatureTable, row: number): string {
  const [word = ""] = codeKey(textAt(table.codes, row)).split(/[ /,;&|、]/);
  return word.replace(/(?<=\p{L})[-._]?\d+$/u, "") || codeKey(lookAt(table, row).group ?? "");
}

const NOT_GROUND =
  /^(?:TREE|TR|BUSH|POLE|PP|UP|LP|LAMP|LIGHT|SIGN|FH|HYD(?:RANT)?|ROOF|EAVES?|RIDGE|WIRE|OHL|INV(?:ERT)?|IL|TOW|BM|TBM|CP|CTRL|BASE|树|.*树|电杆|电线杆|路灯|标志牌?|屋顶|屋檐|消[防火]栓|管底|井底|控制点|基站|ДЕРЕВО|КУСТ|СТОЛБ|ОПОРА|ФОНАРЬ|ЗНАК|КРЫША|ГИДРАНТ|ПРОВОД|ЛОТОК|РЕПЕР|БАЗА)$/u;

/** Whether crews commonly use this code for a shot above or below the ground. It is only ever a suggestion. */
export const isUsuallyOffGround = (kind: string): boolean => NOT_GROUND.test(kind);

/** Drawings' own triangles and quadrangles, as they stand. One that is drawn twice counts once. */
export function tinOfFaces(tables: FeatureTable[], takes: (table: FeatureTable, row: number) => boolean): Tin {
  const [numbers, vertices, faces] = [new Map<string, number>(), [] as Levelled[], [] as number[]];
  const seen = new Set<string>();
  function numberOf(vertex: Levelled): number {
    const key = `${vertex.north} ${vertex.east} ${vertex.height}`;
    return numbers.get(key) ?? numbers.set(key, vertices.push(vertex) - 1).get(key)!;
  }
  function turnOf(...corners: number[]): number {
    const [a, b, c] = corners.map((corner) => vertices[corner]!) as [Levelled, Levelled, Levelled];
    return (b.east - a.east) * (c.north - a.north) - (c.east - a.east) * (b.north - a.north);
  }
  function add(path: Levelled[]): void {
    if (!isRing(path) || path.length > 5 || path.some(({ height }) => Number.isNaN(height))) return;
    const corners = [...new Set(path.map(numberOf))];
    const [[a = 0, b = 0, c, d], key] = [corners, corners.toSorted((one, other) => one - other).join()];
    if (c === undefined || seen.has(key)) return;
    seen.add(key);
    if (d === undefined) faces.push(a, b, c);
    // One diagonal of a concave quadrangle lies outside it.
    else if (turnOf(a, b, c) * turnOf(a, c, d) < 0) faces.push(a, b, d, b, c, d);
    else faces.push(a, b, c, a, c, d);
  }
  for (const table of tables) {
    for (let row = 0; row < table.count; row++)
      for (const [path] of takes(table, row) ? partsAt(table, row) : []) add(path!);
  }
  if (faces.length === 0) throw new Refusal("terrain.noFaces");
  const columnOf = (axis: keyof Levelled) => Float64Array.from(vertices, (vertex) => vertex[axis]);
  return {
    north: columnOf("north"),
    east: columnOf("east"),
    height: columnOf("height"),
    faces: Uint32Array.from(faces),
  };
}
