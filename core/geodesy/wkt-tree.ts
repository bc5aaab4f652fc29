import { Refusal } from "./refusal.ts";

/** `KEYWORD["text", 1.5, bareWord, CHILD[...]]`. Bare words count as texts. */
export interface WktNode {
  keyword: string;
  texts: string[];
  numbers: number[];
  children: WktNode[];
}

const TOKEN = /\s*(?:"((?:[^"]|"")*)"|([a-z_]\w*)\s*[[(]|([\])])|(,)|([^\s,"[\]()]+))/giy;
const NUMBER = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;
const DEEPEST = 16;

/** Usually one root; Esri writes a vertical system as a second. */
export function parseWkt(text: string): WktNode[] {
  const top: WktNode = { keyword: "", texts: [], numbers: [], children: [] };
  const open = [top];
  let end = 0;
  let separated = true;
  for (const [token, quoted, keyword, closing, comma, bare] of text.matchAll(TOKEN)) {
    const node = open.at(-1)!;
    const isValue = quoted !== undefined || bare !== undefined;
    if (node === top ? isValue || closing : (isValue || keyword) && !separated) break;
    if (open.length > DEEPEST) break;
    end += token.length;
    separated = Boolean(comma ?? keyword);
    if (keyword) {
      const child = { keyword: keyword.toUpperCase(), texts: [], numbers: [], children: [] };
      node.children.push(child);
      open.push(child);
    } else if (closing) open.pop();
    else if (bare !== undefined && NUMBER.test(bare)) node.numbers.push(Number(bare));
    else if (isValue) node.texts.push(bare ?? quoted!.replaceAll('""', '"'));
  }
  if (open.length > 1 || text.slice(end).trim() !== "") throw new Refusal("systemBadWkt", { position: end + 1 });
  return top.children;
}

export function childrenOf(node: WktNode | undefined, ...keywords: string[]): WktNode[] {
  return node?.children.filter(({ keyword }) => keywords.includes(keyword)) ?? [];
}

export function childOf(node: WktNode | undefined, ...keywords: string[]): WktNode | undefined {
  return childrenOf(node, ...keywords)[0];
}

export function requiredChild(node: WktNode, ...keywords: [string, ...string[]]): WktNode {
  const child = childOf(node, ...keywords);
  if (!child) throw new Refusal("systemMissingParameter", { parameter: keywords[0] });
  return child;
}

export function nameOf(node: WktNode | undefined): string {
  return node?.texts[0]?.trim() ?? "";
}

/** Metres, radians or unity in a node's own unit, where it has one. */
export function unitFactorOf(node: WktNode | undefined): number | undefined {
  const unit = childOf(node, "UNIT", "LENGTHUNIT", "ANGLEUNIT", "SCALEUNIT");
  return unit && (unit.numbers[0] ?? NaN);
}

export function epsgCodeOf(node: WktNode): number | null {
  const id = childrenOf(node, "AUTHORITY", "ID").find((child) => nameOf(child).toUpperCase() === "EPSG");
  return Number(id?.numbers[0] ?? id?.texts[1]) || null;
}
