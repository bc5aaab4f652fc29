import type { SymbolName } from "#core/survey/symbols.ts";

export const CODE_GEOMETRIES = ["point", "line", "area"] as const;

export interface CodeRule {
  code: string;
  /** Other spellings of the same code. */
  aliases: string[];
  description: string;
  /** The drawing layer that its points and linework go to. */
  layer: string;
  geometry: (typeof CODE_GEOMETRIES)[number];
  symbol: SymbolName | null;
  /** `#rrggbb`. */
  colour: string;
}

export const MARKS = ["begin", "end", "close", "arcStart", "arcEnd"] as const;
export type Mark = (typeof MARKS)[number];

export interface CodeSet {
  name: string;
  /** The words that a crew writes beside a code for each mark. */
  marks: Record<Mark, string[]>;
  /** `order` joins every shot of a code until a mark says otherwise; `marks` joins only after a begin mark. */
  joining: "order" | "marks";
  /** In metres. In shot order, shots further apart start a new line. */
  longestStep: number | null;
  rules: CodeRule[];
}

export const MOST_RULES = 5000;
/** Shows on paper and in either theme. */
export const PLAIN_COLOUR = "#808080";

/** Codes match whatever their letter case, width or spacing. */
export const codeKey = (text: string): string => text.normalize("NFKC").trim().replaceAll(/\s+/g, " ").toUpperCase();

/** Spellings that would mean two things, each with the row of the rule that repeats it. */
export function clashesIn({ marks, rules }: CodeSet): { spelling: string; row: number | null }[] {
  const meanings = new Map<string, Mark | number>();
  const spellings = [
    ...MARKS.flatMap((mark) => marks[mark].map((word) => [word, mark] as const)),
    ...rules.flatMap(({ code, aliases }, row) => [code, ...aliases].map((word) => [word, row] as const)),
  ];
  return spellings.flatMap(([spelling, meaning]) => {
    const earlier = meanings.get(codeKey(spelling)) ?? meaning;
    meanings.set(codeKey(spelling), earlier);
    return earlier === meaning || !spelling ? [] : { spelling, row: typeof meaning === "number" ? meaning : null };
  });
}
