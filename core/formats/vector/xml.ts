import { SaxesParser } from "saxes";
import type { Source } from "#core/formats/io.ts";
import { READ_LIMITS } from "#core/formats/read-limits.ts";
import { Refusal } from "#core/geodesy/refusal.ts";
import { labelOf, textOf } from "./text.ts";

export interface Element {
  /** Without its prefix. */
  name: string;
  attributes: Record<string, string>;
  children: Element[];
  text: string;
  line: number;
  parent?: Element;
}

export const childOf = (element: Element | undefined, name: string) =>
  element?.children.find((child) => child.name === name);
export const childrenOf = (element: Element | undefined, name: string) =>
  element?.children.filter((child) => child.name === name) ?? [];
export const textIn = (element: Element | undefined, name: string) => childOf(element, name)?.text.trim() ?? "";
/** NaN for an empty text, which `Number` would take as zero. */
export const numberOf = (text: string | undefined) => (text?.trim() ? Number(text.replace(",", ".")) : NaN);

const CHUNK = 2 ** 20;
/** Names such as "Smith & Sons" are often written as they stand. */
const DATA_OR_BARE_AMPERSAND = /<!\[CDATA\[[^]*?(?:\]\]>|$)|&(?!#?\w{1,20};)/g;
/** Faults that viewers pass over, and that leave the structure certain. */
const HARMLESS =
  /undefined entity|disallowed character\.|malformed character entity|XML declaration|duplicate attribute/i;
/** Their content is text, even where HTML is written in it without escapes. */
const RICH_TEXT = new Set(["description", "desc"]);

const declaredIn = (start: string) => labelOf(/^\s*<\?xml[^>]*?encoding\s*=\s*["']([^"']+)/.exec(start)?.[1]);

export interface XmlRequest {
  source: Source;
  encoding: string | undefined;
  format: string;
  roots: string[];
  /** Returns true when it has dealt with the element, which is then not kept. */
  onClose: (element: Element) => boolean;
  onProgress?: (fraction: number) => void;
}

/** Hands over each element as it closes. No entity is expanded and nothing is fetched. */
export async function readXml({ source, encoding: chosen, format, roots, onClose, onProgress }: XmlRequest) {
  const { text: written, encoding, notes } = await textOf(source, chosen, declaredIn);
  if (!/^\s*</.test(written)) throw new Refusal("notThisFormat", { format });
  const text = written.replace(DATA_OR_BARE_AMPERSAND, (found) => (found === "&" ? "&amp;" : found));
  const parser = new SaxesParser({ xmlns: false });
  let open: Element | undefined;
  let [depth, richDepth, richStart, hasRichTags, isClosing] = [0, 0, 0, false, false];

  parser.on("doctype", (doctype) => {
    if (doctype.includes("<!ENTITY")) throw new Refusal("xmlEntities");
  });
  parser.on("error", ({ message }) => {
    if (isClosing) throw new Refusal("textCutShort", {}, parser.line);
    if (!HARMLESS.test(message))
      throw new Refusal("badXml", { reason: message.replace(/^[\d:]+ |\.$/g, "").slice(0, 100) }, parser.line);
  });
  parser.on("opentag", ({ name: prefixed, attributes }) => {
    if (++depth > READ_LIMITS.depth) throw new Refusal("nestedTooDeep", { limit: READ_LIMITS.depth }, parser.line);
    if (richDepth > 0) return void (hasRichTags = true);
    const name = prefixed.slice(prefixed.indexOf(":") + 1);
    if (!open && !roots.includes(name)) throw new Refusal("notThisFormat", { format });
    open = { name, attributes, children: [], text: "", line: parser.line, parent: open };
    if (RICH_TEXT.has(name)) [richDepth, richStart, hasRichTags] = [depth, parser.position, false];
  });
  const addText = (piece: string) => open && open.children.length === 0 && (open.text += piece);
  parser.on("text", addText);
  parser.on("cdata", addText);
  parser.on("closetag", () => {
    if (depth-- > richDepth && richDepth > 0) return;
    const element = open!;
    if (richDepth > 0 && hasRichTags) element.text = text.slice(richStart, text.lastIndexOf("</", parser.position - 1));
    [open, richDepth] = [element.parent, 0];
    if (!onClose(element)) open?.children.push(element);
  });

  for (let at = 0; at < text.length; at += CHUNK) {
    parser.write(text.slice(at, at + CHUNK));
    onProgress?.(at / text.length);
  }
  isClosing = true;
  parser.close();
  return { encoding, notes };
}
