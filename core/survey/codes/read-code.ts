import { codeKey, type CodeRule, type CodeSet, type Mark, MARKS } from "./code-set.ts";

/** One of the codes on a shot. */
export interface CodeUse {
  rule: CodeRule;
  /** Tells two lines of one code apart, as in EP1 and EP2. */
  string: string;
  marks: Set<Mark>;
}

export interface ReadCode {
  uses: CodeUse[];
  /** Parts that have words the set lacks, without their marks, and the known codes that were found in each. */
  unknown: { text: string; readAs: string[] }[];
}

type Word = { mark: Mark } | { rule: CodeRule; string: string; text: string } | { text: string };

const BETWEEN_CODES = /[/,;&|、]/;
const NUMBERED = /^(.*?[^\d._-])[-._]?(\d+)$/;

/** Reads what a crew wrote on a shot, such as `BC E BB2 B` or `STEP/SW`. Each distinct text is read once. */
export function codeReader({ rules, marks }: CodeSet): (written: string) => ReadCode {
  const ruleOf = new Map(rules.flatMap((rule) => [rule.code, ...rule.aliases].map((word) => [codeKey(word), rule])));
  const markOf = new Map(MARKS.flatMap((mark) => marks[mark].map((word) => [codeKey(word), mark])));
  const mostWords = Math.max(1, ...[...ruleOf.keys()].map((key) => key.split(" ").length));

  function codeOf(text: string): Word | undefined {
    const [, stem = "", digits = ""] = NUMBERED.exec(text) ?? [];
    const [whole, numbered] = [ruleOf.get(text), ruleOf.get(stem)];
    if (whole) return { rule: whole, string: "", text };
    return numbered && { rule: numbered, string: digits.replace(/^0+(?=\d)/, ""), text };
  }

  /** A mark may touch its code where a sign divides them or is the mark: `EP-B`, `EP1+`. */
  function withMark(text: string): Word[] | undefined {
    for (const [word, mark] of markOf) {
      if (!text.endsWith(word)) continue;
      const before = text.slice(0, -word.length);
      const stem = /^[\p{L}\d]/u.test(word) ? /^(.+)[-._]$/.exec(before)?.[1] : before;
      const code = stem && codeOf(stem);
      if (code) return [code, { mark }];
    }
    return undefined;
  }

  /** The longest run of words that is a code wins, so that `TOP BANK` is not `TOP`. */
  function wordsOf(part: string): Word[] {
    const texts = part.split(" ").filter(Boolean);
    const words: Word[] = [];
    while (texts.length > 0) {
      let length = Math.min(mostWords, texts.length);
      while (length > 1 && !codeOf(texts.slice(0, length).join(" "))) length--;
      const text = texts.splice(0, length).join(" ");
      const [code, mark] = [codeOf(text), markOf.get(text)];
      words.push(...(code ? [code] : mark ? [{ mark }] : (withMark(text) ?? [{ text }])));
    }
    return words;
  }

  function read(written: string): ReadCode {
    const key = codeKey(written);
    const parts = (codeOf(key) ? [key] : key.split(BETWEEN_CODES)).map(wordsOf);
    const words = parts.flat();
    const uses: CodeUse[] = [];
    // Marks follow their code, unless the text opens with one: `BEGIN EP END BC`.
    const leading = words[0] !== undefined && "mark" in words[0];
    let current: CodeUse | undefined;
    for (const word of leading ? words.toReversed() : words) {
      if ("mark" in word) current?.marks.add(word.mark);
      else if ("rule" in word) {
        current = uses.find(({ rule, string }) => rule === word.rule && string === word.string);
        if (!current) uses.push((current = { rule: word.rule, string: word.string, marks: new Set() }));
      }
    }
    const unknown = parts
      .filter((part) => part.some((word) => !("mark" in word || "rule" in word)))
      .map((part) => ({
        text: part.flatMap((word) => ("text" in word ? word.text : [])).join(" "),
        readAs: part.flatMap((word) => ("rule" in word ? word.rule.code : [])),
      }));
    // A code that is only a mark's word marks nothing.
    if (uses.length + unknown.length === 0 && words.length > 0) unknown.push({ text: key, readAs: [] });
    return { uses: leading ? uses.toReversed() : uses, unknown };
  }

  const known = new Map<string, ReadCode>();
  return (written) => known.get(written) ?? known.set(written, read(written)).get(written)!;
}
