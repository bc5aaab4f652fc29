export type Place = [at: number, column: number];

interface Key {
  key: string;
  shiftKey: boolean;
  /** Ctrl or ⌘. */
  far: boolean;
}

/** Where a key takes the cursor. Null for a key that is no move, and for a Tab that leaves the table. */
export function placeAfter(
  { key, shiftKey, far }: Key,
  [at, column]: Place,
  [rows, columns]: Place,
  page: number,
): Place | null {
  if (key === "Tab") {
    const next = at * columns + column + (shiftKey ? -1 : 1);
    return at < 0 || column < 0 || next < 0 || next >= rows * columns
      ? null
      : [Math.floor(next / columns), next % columns];
  }
  const one = far ? Infinity : 1;
  const steps: Record<string, Place> = {
    ArrowDown: [one, 0],
    ArrowUp: [-one, 0],
    ArrowRight: [0, one],
    ArrowLeft: [0, -one],
    PageDown: [page, 0],
    PageUp: [-page, 0],
    End: [Infinity, 0],
    Home: [-Infinity, 0],
  };
  const [down, across] = steps[key] ?? [];
  if (down === undefined || rows === 0) return null;
  const within = (value: number, count: number) => Math.max(0, Math.min(count - 1, value));
  // Whole rows stay whole, until a step sideways.
  return [within(at + down, rows), across === 0 && at >= 0 ? column : within(column + across!, columns)];
}
