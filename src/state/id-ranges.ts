/** No pasted link may ask for more than a layer can hold. */
const MOST_IDS = 20_000_000;

/** Ascending ids as `1-500.700`: short for the runs that a table selects, and safe in an address. */
export function writeIdRanges(ids: Float64Array): string {
  const runs: string[] = [];
  for (let first = 0, last = 0; first < ids.length; first = ++last) {
    while (ids[last + 1] === ids[last]! + 1) last++;
    runs.push(first === last ? `${ids[first]}` : `${ids[first]}-${ids[last]}`);
  }
  return runs.join(".");
}

/** Empty unless the text is well formed. */
export function readIdRanges(text: string): Float64Array {
  if (!/^\d+(-\d+)?(\.\d+(-\d+)?)*$/.test(text)) return new Float64Array();
  const runs = text
    .split(".")
    .map((run) => run.split("-").map(Number))
    .map(([first, last = first]) => [first!, last!] as const);
  const count = runs.reduce((sum, [first, last]) => sum + last - first + 1, 0);
  if (count > MOST_IDS || runs.some(([first, last]) => last < first || !Number.isSafeInteger(last)))
    return new Float64Array();

  const ids = new Float64Array(count);
  let at = 0;
  for (const [first, last] of runs) for (let id = first; id <= last; id++) ids[at++] = id;
  return ids;
}
