import { READ_LIMITS } from "#core/formats/read-limits.ts";
import { partsOfTree, type Tree } from "#core/formats/vector/geometry-tree.ts";
import type { Part } from "#core/formats/vector/geometry.ts";

/** In the order of their numbers, from 1. */
const KEYWORDS =
  "POINT LINESTRING POLYGON MULTIPOINT MULTILINESTRING MULTIPOLYGON GEOMETRYCOLLECTION CIRCULARSTRING COMPOUNDCURVE CURVEPOLYGON MULTICURVE MULTISURFACE".split(
    " ",
  );
const [POINT, LINE, POLYGON, MULTIPOINT, CIRCULAR_STRING] = [1, 2, 3, 4, 8];
/** What a member with no keyword of its own is, by the type around it. */
const MEMBERS: Record<number, number> = {
  3: LINE,
  4: POINT,
  5: LINE,
  6: POLYGON,
  9: LINE,
  10: LINE,
  11: LINE,
  12: POLYGON,
};

export interface Wkt {
  parts: Part[];
  hasMeasures: boolean;
  /** The EPSG code that PostGIS puts first. Empty where it says that there is none. */
  srid?: string;
}

/** Well-known text, or PostGIS's extension of it. Undefined for what is neither. */
export function readWkt(text: string): Wkt | undefined {
  const [prefix = "", code] = /^SRID=(-?\d+);/i.exec(text) ?? [];
  try {
    return { ...geometryOf(text.slice(prefix.length)), srid: code && (Number(code) > 0 ? String(Number(code)) : "") };
  } catch (error) {
    if (error instanceof RangeError) return undefined;
    throw error;
  }
}

function geometryOf(text: string): Wkt {
  // PostGIS joins the M to its keyword.
  const spaced = text.toUpperCase().replaceAll(/(?<=POINT|STRING|GON|TION|CURVE|FACE)(?=[ZM])/g, " ");
  const words = spaced.match(/[(),]|[^\s(),]+/g) ?? [];
  let [at, hasMeasures] = [0, false];
  const take = (word: string) => words[at] === word && ++at > 0;
  function expect(word: string): void {
    if (!take(word)) throw new RangeError(`no ${word}`);
  }
  function list<T>(item: () => T): T[] {
    expect("(");
    const items = [item()];
    while (take(",")) items.push(item());
    expect(")");
    return items;
  }
  function vertex(hasMeasureOnly: boolean): number[] {
    const numbers: number[] = [];
    while (at < words.length && !"(),".includes(words[at]!)) numbers.push(Number(words[at++]));
    if (numbers.length < 2 || numbers.length > 4) throw new RangeError("no position");
    hasMeasures ||= numbers.length > (hasMeasureOnly ? 2 : 3);
    return [numbers[0]!, numbers[1]!, hasMeasureOnly ? NaN : (numbers[2] ?? NaN), 0];
  }

  function tree(inherited: number | undefined, inheritedMeasure: boolean, depth: number): Tree {
    const own = KEYWORDS.indexOf(words[at] ?? "") + 1;
    const type = own || inherited;
    if (!type || depth > READ_LIMITS.depth) throw new RangeError("no geometry");
    if (own) at++;
    const hasMeasureOnly = !take("Z") && !take("ZM") && (take("M") || inheritedMeasure);
    if (take("EMPTY")) return { type, paths: [], members: [] };
    // A multipoint's points may go without their brackets.
    if (type === POINT && !own && words[at] !== "(") return { type, paths: [vertex(hasMeasureOnly)], members: [] };
    if (type === POINT || type === LINE || type === CIRCULAR_STRING)
      return { type, paths: [list(() => vertex(hasMeasureOnly)).flat()], members: [] };
    const members = list(() => tree(MEMBERS[type], hasMeasureOnly, depth + 1));
    if (type === POLYGON) return { type, paths: members.flatMap(({ paths }) => paths), members: [] };
    return type === MULTIPOINT
      ? { type, paths: [members.flatMap(({ paths }) => paths.flat())], members: [] }
      : { type, paths: [], members };
  }
  if (words.length === 0) return { parts: [], hasMeasures };
  const whole = tree(undefined, false, 0);
  if (at < words.length) throw new RangeError("more than one geometry");
  return { parts: partsOfTree(whole), hasMeasures };
}
