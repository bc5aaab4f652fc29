export function joinArrays<Column extends Int32Array | Uint8Array>(
  Column: new (length: number) => Column,
  parts: Column[],
): Column {
  const joined = new Column(parts.reduce((sum, part) => sum + part.length, 0));
  let at = 0;
  for (const part of parts) {
    joined.set(part, at);
    at += part.length;
  }
  return joined;
}
