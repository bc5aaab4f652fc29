/** Best first. `unknown` is a cell that is empty or not understood, and `none` an epoch without a position fix. */
export const SOLUTIONS = ["unknown", "fixed", "float", "differential", "single", "none"] as const;
export type Solution = (typeof SOLUTIONS)[number];

const WORDS: [Solution, RegExp][] = [
  ["none", /^(?:no ?fix|none|invalid|no solution)$|无效|未定位|无解|нет решения/u],
  ["float", /float|浮动|浮点|плава/u],
  ["differential", /dgps|dgnss|diff|sbas|waas|差分|伪距|дифф|кодов/u],
  ["single", /single|auto|standalone|^[23]d(?: fix)?$|^gps fix$|单点|автоном|одиноч/u],
  ["fixed", /^(?:(?:rtk|network)[ _-]?)?fix(?:ed)?(?![a-z])|^narrow_int$|固定|фикс/u],
];

/** GGA's codes. A table's bare 1 or 5 could as well be RTKLIB's, where they mean the reverse, so only words are sure. */
const GGA_CODES: Record<string, Solution> = { 0: "none", 1: "single", 2: "differential", 4: "fixed", 5: "float" };

/** `isGga` is for a column of numbers in which a 4 occurs, which RTKLIB gives only to code differential. */
export function solutionOf(cell: string, isGga: boolean): Solution {
  const text = cell.trim().toLowerCase();
  return (isGga ? GGA_CODES[text] : undefined) ?? WORDS.find(([, word]) => word.test(text))?.[0] ?? "unknown";
}
