/** UTF-8 texts end to end, laid out as Arrow has them: a million strings as objects would not fit a browser's budget. */
export interface TextColumn {
  /** Text `i` is `bytes[offsets[i]]` up to `bytes[offsets[i + 1]]`. */
  offsets: Int32Array;
  bytes: Uint8Array;
}

const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

export function textAt({ offsets, bytes }: TextColumn, row: number): string {
  const start = offsets[row]!;
  const end = offsets[row + 1]!;
  return start === end ? "" : decoder.decode(bytes.subarray(start, end));
}
