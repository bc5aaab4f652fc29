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
  rules: CodeRule[];
}
