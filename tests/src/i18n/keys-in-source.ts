/** The strings that an expression can come to: itself, or the arms of its conditions, but not what it compares with. */
function outcomesOf(expression: string): string[] {
  const bare = expression.replaceAll(/\$\{[^}]*\}/g, "${}");
  return [...bare.matchAll(/(?:^|[?:])\s*(?:"([\w.-]+)"(?!\s*[=!]==)|`([\w.-]+)\$\{)/g)].map(
    ([, whole, start]) => whole ?? `${start}*`,
  );
}

const firstGroups = (code: string, pattern: RegExp) => [...code.matchAll(pattern)].map((match) => match[1]);

/** What is passed to `t`. A template gives its fixed start and a star. */
export function keysIn(code: string): string[] {
  return firstGroups(code, /\bt\(((?:[^,()]|\([^()]*\))*)/g).flatMap(outcomesOf);
}

/** Codes of refusals, of objects with a `level` beside the `code`, of rows that are skipped, and of `notes.*` keys. */
export function noteCodesIn(code: string): string[] {
  return [
    ...firstGroups(code, /\b(?:new Refusal|(?:this|notes)\.(?:skip|tally|warn))\(((?:[^,()]|\([^()]*\))*)/g).flatMap(
      outcomesOf,
    ),
    ...firstGroups(code, /\bcode:([^,;{}]*),(?:[^{};]|\{[^{}]*\})*?\blevel\b/g).flatMap(outcomesOf),
    ...firstGroups(code, /"notes\.(\w+)"/g),
  ].filter((note) => !note.endsWith("*"));
}
