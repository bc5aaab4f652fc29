import type { Note } from "#core/survey/note.ts";
import { Tally } from "./tally.ts";

export const XML_DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>\n';

/** What XML 1.0 cannot hold even as a reference: most of the C0 controls, and two non-characters. */
export const NOT_XML = /[^\t\n\r -\ufffd\u{10000}-\u{10ffff}]/gu;

/** A parser would turn bare tabs and line breaks into blanks or line feeds. */
const ESCAPES: Record<string, string> = {
  "&": "&amp;",
  "<": "&lt;",
  ">": "&gt;",
  '"': "&quot;",
  "\t": "&#9;",
  "\n": "&#10;",
  "\r": "&#13;",
};

/** For element text and attribute values alike. The caller first deals with `NOT_XML`. */
export function escapeXml(text: string): string {
  return text.replace(/[&<>"\t\n\r]/g, (character) => ESCAPES[character]!);
}

/** Escapes texts, and counts those in which something had to be replaced. */
export function xmlTexts(): { text: (value: string) => string; notes: () => Note[] } {
  const replaced = new Tally("exportControlCharacters");
  const text = (value: string) => {
    const legal = value.replace(NOT_XML, "\ufffd");
    if (legal !== value) replaced.add(legal);
    return escapeXml(legal);
  };
  return { text, notes: () => replaced.notes() };
}
