import { READ_LIMITS } from "#core/formats/read-limits.ts";
import { lineAt } from "#core/formats/vector/text.ts";
import { Refusal } from "#core/geodesy/refusal.ts";

const [QUOTE, BACKSLASH, NEW_LINE, OPEN_OBJECT, CLOSE_OBJECT, OPEN_LIST, CLOSE_LIST] = Array.from('"\\\n{}[]', (mark) =>
  mark.charCodeAt(0),
);

const SUSPECT = /NaN|Infinity|:\s*-?\d{16}/;
/** Python writes NaN, and a double would round an identifier of more than 15 digits. */
const STRING_OR_SUSPECT = /"[^"\\]*(?:\\.[^"\\]*)*"|(NaN|-?Infinity)|:\s*(-?\d{16,})(?=\s*[,}])/g;

function parse(json: string, line: number): unknown {
  const mended = SUSPECT.test(json)
    ? json.replace(STRING_OR_SUSPECT, (all, none, long) => (none ? "null" : long ? `:"${long}"` : all))
    : json;
  try {
    return JSON.parse(mended);
  } catch (error) {
    const offset = Number(/position (\d+)/.exec(String(error))?.[1] ?? 0);
    throw new Refusal("badJson", {}, line + lineAt(mended, offset) - 1);
  }
}

/**
 * Parses the members of a `features` list one at a time, since a million of them as objects would not fit in memory.
 * Returns what is left of each outermost value, of which a sequence of features has many.
 */
export function readJson(
  text: string,
  onFeature: (feature: unknown, line: number, offset: number) => void,
  onRoot: (root: unknown, line: number) => void,
): void {
  let [depth, line, from, fromLine, rootLine, featureDepth] = [0, 1, 0, 1, 1, -1];
  let [rest, keyAt] = ["", 0];
  let [between, listLine] = [0, 1];
  for (let at = 0; at < text.length; at++) {
    const mark = text.charCodeAt(at);
    if (mark === NEW_LINE) line++;
    else if (mark === QUOTE) {
      keyAt = at;
      for (at++; at < text.length && text.charCodeAt(at) !== QUOTE; at++) if (text.charCodeAt(at) === BACKSLASH) at++;
    } else if (mark === OPEN_OBJECT || mark === OPEN_LIST) {
      if (depth === 0) [rest, from, rootLine] = ["", at, line];
      if (depth === featureDepth) {
        if (/[^\s,]/.test(text.slice(between, at).replaceAll("null", ""))) throw new Refusal("badJson", {}, line);
        [from, fromLine] = [at, line];
      }
      if (++depth > READ_LIMITS.depth) throw new Refusal("nestedTooDeep", { limit: READ_LIMITS.depth }, line);
      if (
        mark === OPEN_LIST &&
        (depth === 1 || (depth === 2 && featureDepth < 0 && text.startsWith('"features"', keyAt)))
      )
        [rest, featureDepth, between, listLine] = [rest + text.slice(from, at + 1), depth, at + 1, line];
    } else if (mark === CLOSE_OBJECT || mark === CLOSE_LIST) {
      // Empty lines stand in for the features, so that a fault after them is found on its own line.
      if (depth === featureDepth) [rest, from, featureDepth] = [rest + "\n".repeat(line - listLine), at, -1];
      if (--depth < 0) throw new Refusal("badJson", {}, line);
      if (depth === featureDepth) {
        onFeature(parse(text.slice(from, at + 1), fromLine), fromLine, at);
        between = at + 1;
      }
      if (depth === 0) onRoot(parse(rest + text.slice(from, at + 1), rootLine), rootLine);
    }
  }
  if (depth > 0) throw new Refusal("textCutShort", {}, line);
}
