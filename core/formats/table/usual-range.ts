/** A test of whether a value is like these: within their bulk, or not far outside it. */
export function usualRange(values: number[]): (value: number) => boolean {
  const sorted = values.filter((value) => !Number.isNaN(value)).toSorted((a, b) => a - b);
  if (sorted.length === 0) return () => true;
  const trimmed = sorted.length < 5 ? 0 : Math.ceil(sorted.length / 20);
  const [low, high] = [sorted[trimmed]!, sorted.at(-1 - trimmed)!];
  // A number that lost a digit, or came from the next column, is off by far more than a fifth.
  const reach = Math.max(3 * (high - low), Math.abs(high) / 5);
  return (value) => value >= low - reach && value <= high + reach;
}
