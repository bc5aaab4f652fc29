import { Refusal } from "#core/geodesy/refusal.ts";
import { READ_LIMITS } from "./read-limits.ts";

const [QUOTE, BACKSLASH, OPEN_OBJECT, CLOSE_OBJECT, OPEN_LIST, CLOSE_LIST] = [0x22, 0x5c, 0x7b, 0x7d, 0x5b, 0x5d];

/** Looks before the text is parsed, since each bracket costs the parser some fifty bytes. */
export function isJsonTooDeep(text: string): boolean {
  for (let at = 0, depth = 0; at < text.length; at++) {
    const mark = text.charCodeAt(at);
    if (mark === QUOTE) {
      for (at++; at < text.length && text.charCodeAt(at) !== QUOTE; at++) if (text.charCodeAt(at) === BACKSLASH) at++;
    } else if (mark === CLOSE_OBJECT || mark === CLOSE_LIST) depth--;
    else if ((mark === OPEN_OBJECT || mark === OPEN_LIST) && ++depth > READ_LIMITS.depth) return true;
  }
  return false;
}

export function checkJsonDepth(text: string): void {
  if (isJsonTooDeep(text)) throw new Refusal("nestedTooDeep", { limit: READ_LIMITS.depth });
}
