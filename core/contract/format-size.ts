const SIZE_UNITS = ["B", "KB", "MB", "GB", "TB"];
const SIZE_STEP = 1024;

export function formatSize(bytes: number, symbolOf = (unit: string) => unit): string {
  let [amount, unit] = [bytes, 0];
  // Compared as shown, so that nothing reads "1024.00 KB".
  while (Number(amount.toFixed(2)) >= SIZE_STEP && unit < SIZE_UNITS.length - 1) {
    amount /= SIZE_STEP;
    unit += 1;
  }
  return `${amount.toFixed(2)} ${symbolOf(SIZE_UNITS[unit]!)}`;
}
