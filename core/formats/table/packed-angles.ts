/** Sign and degrees, then the digits that would be minutes and seconds. */
const PLAIN_ANGLE = /^([+-]?\d{1,3})(?:[.,](\d*))?$/;

/**
 * The chance that decimal degrees would happen to be valid dd.mmss throughout, as these columns are.
 * Null when some angle cannot be dd.mmss.
 */
export function chanceOfPassingAsPacked(columns: string[][]): number | null {
  let chance = 1;
  for (const cells of columns) {
    const angles = cells.map((cell) => PLAIN_ANGLE.exec(cell)).filter((angle) => angle !== null);
    if (angles.length === 0) return null;
    // The first and third decimals would be the tens of minutes and of seconds.
    for (const place of [0, 2]) {
      const written = angles.filter(([, , decimals = ""]) => /[1-9]/.test(decimals.slice(place)));
      const prefixes = written.map(([, degrees, decimals]) =>
        Math.abs(Number(degrees + decimals!.slice(0, place + 1))),
      );
      if (prefixes.some((prefix) => prefix % 10 > 5)) return null;
      chance *= chanceOfLowDigits(new Set(prefixes));
    }
  }
  return chance;
}

/** Neighbouring points share their digits, so a run of k consecutive prefixes counts once: 7 - k starts in 10 fit it. */
function chanceOfLowDigits(prefixes: Set<number>): number {
  let chance = 1;
  for (const start of prefixes) {
    if (prefixes.has(start - 1)) continue;
    let length = 1;
    while (prefixes.has(start + length)) length++;
    chance *= (7 - length) / 10;
  }
  return chance;
}
