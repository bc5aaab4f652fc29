/** A copy with room for at least `length` items. Doubling keeps the cost of appending constant. */
export function grown<Column extends Uint8Array | Int32Array | Uint32Array | Float64Array>(
  column: Column,
  length: number,
): Column {
  const Type = column.constructor as new (length: number) => Column;
  const larger = new Type(Math.max(length, column.length * 2));
  larger.set(column);
  return larger;
}
