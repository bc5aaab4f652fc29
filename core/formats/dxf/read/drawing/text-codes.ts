import { decoderFor } from "#core/formats/csv/encoding.ts";

/** By the digit after `\M+`. */
const MULTIBYTE_PAGES = ["", "shift_jis", "big5", "euc-kr", "", "gbk"];

/** Any name or text may spell a character that its code page lacks as `\U+4E2D` or `\M+5D6D0`. */
export function unescaped(text: string): string {
  if (!text.includes("\\")) return text;
  return text.replace(/\\U\+([\dA-F]{4})|\\M\+([1235])([\dA-F]{4})/gi, (_, unit?: string, page = "", pair = "") => {
    if (unit) return String.fromCharCode(parseInt(unit, 16));
    const bytes = parseInt(pair, 16);
    return decoderFor(MULTIBYTE_PAGES[Number(page)]!).decode(Uint8Array.of(bytes >> 8, bytes));
  });
}

const SIGNS: Record<string, string> = { d: "°", p: "±", c: "Ø", "%": "%", u: "", o: "", k: "" };
const CARETS: Record<string, string> = { " ": "^", I: " ", J: "\n", M: "" };

const withSigns = (text: string) =>
  text.replace(/%%(\d{3}|[dpcuok%])/gi, (_, code: string) =>
    code.length === 3 ? String.fromCharCode(Math.max(Number(code), 32)) : SIGNS[code.toLowerCase()]!,
  );
const withCarets = (text: string) => text.replace(/\^([ IJM])/g, (_, code: string) => CARETS[code]!);

/** What a TEXT or an attribute shows. */
export const plainLine = (text: string) =>
  /[\\%^]/.test(text) ? unescaped(withSigns(withCarets(text))).replaceAll("\n", " ") : text;

export interface PlainParagraph {
  text: string;
  /** What the format codes set for the first letter. One feature has one look, so it holds for the rest. */
  height: number;
  widthFactor: number;
  colourIndex?: number;
}

const TOKEN =
  /\\[UM]\+[\dA-Fa-f]{4,5}|\\S((?:\\.|[^;\\]){0,200});|\\([ACcFfHQTWp])([^;\\]{0,200});?|\\(.)|[{}]|[^\\{}]+/gs;
const ESCAPES: Record<string, string> = { P: "\n", N: "\n", X: "\n", "~": "\u00a0" };

/** A fraction is written on one line, and an index or a power beside its base. */
function unstacked(stack: string, before: string): string {
  const [, upper = "", mark, lower = ""] = /^((?:\\.|[^\\^/#])*)([\^/#])? ?(.*)$/s.exec(stack) ?? [];
  const [top, bottom] = [upper, lower].map((part) => unescaped(part).replace(/\\(.)/g, "$1").trim());
  if (!top || !bottom) return mark === "^" && /^[23]$/.test(top!) ? "²³"[Number(top) - 2]! : top! + bottom!;
  return `${/\d/.test(before) ? " " : ""}${top}${mark === "^" ? " " : "/"}${bottom}`;
}

/** What an MTEXT shows. */
export function plainParagraph(value: string, height: number, widthFactor = 1): PlainParagraph {
  const pieces: string[] = [];
  let format: Omit<PlainParagraph, "text"> = { height, widthFactor };
  let first: typeof format | undefined;
  const outer: (typeof format)[] = [];
  for (const [token, stack, code, argument = "", escaped] of value.matchAll(TOKEN)) {
    const number = parseFloat(argument);
    const resized = (now: number) => (number > 0 ? number * (/x/i.test(argument) ? now : 1) : now);
    if (token === "{") outer.push(format);
    else if (token === "}") format = outer.pop() ?? format;
    else if (code === "H") format = { ...format, height: resized(format.height) };
    else if (code === "W") format = { ...format, widthFactor: resized(format.widthFactor) };
    else if (code === "C") format = { ...format, colourIndex: number };
    else if (!code && !(escaped && "LlOoKk".includes(escaped))) {
      let piece: string;
      if (stack !== undefined) piece = withSigns(unstacked(stack, pieces.at(-1)?.at(-1) ?? ""));
      else if (escaped) piece = ESCAPES[escaped] ?? ("\\{};".includes(escaped) ? escaped : token);
      else piece = unescaped(withSigns(withCarets(token)));
      pieces.push(piece);
      if (piece.trim()) first ??= format;
    }
  }
  return { ...(first ?? format), text: pieces.join("").trimEnd() };
}

const WIDE = "\\u2e80-\\ud7ff\\uff00-\\uffef";
const WORD = new RegExp(` *(?:[${WIDE}][，。、；：！？）]*|[^ ${WIDE}]+)| +`, "g");

/** In letter heights. The drawing's fonts are not at hand, so this errs narrow: a line breaks only where it surely did. */
function widthOf(word: string): number {
  let width = 0;
  for (const letter of word) {
    width +=
      letter >= "\u2e80" ? 1 : " .,:;!|'()-ijlftrI".includes(letter) ? 0.35 : /\p{Lu}/u.test(letter) ? 0.85 : 0.7;
  }
  return width;
}

/** Breaks lines at spaces, and between Chinese characters, to fit `room` letter heights. */
export function wrapped(text: string, room: number): string {
  if (!(room > 0) || text.length <= room) return text;
  return text.replace(/.+/g, (line) => {
    let used = 0;
    return line.replace(WORD, (word) => {
      const isFirst = used === 0;
      used += widthOf(word);
      if (isFirst || used <= room || !word.trim()) return word;
      used = widthOf(word.trimStart());
      return `\n${word.trimStart()}`;
    });
  });
}
