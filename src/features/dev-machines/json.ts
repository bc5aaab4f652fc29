/** JSON for reading: it also shows what JSON has no word for, and an actor by its id. */
export function showJson(value: unknown, indent = 2): string {
  const shown = (_name: string, part: unknown): unknown => {
    if (typeof part === "number" && !Number.isFinite(part)) return String(part);
    if (part instanceof Error) return { ...Object(part), message: part.message };
    return part instanceof Set || part instanceof Map ? [...part] : part;
  };
  return JSON.stringify(value, shown, indent) ?? "";
}

/** On one line if that is short. */
export function editableJson(value: unknown): string {
  const line = showJson(value, 1).replace(/\n */g, " ");
  return line.length <= 48 ? line : showJson(value);
}

export function parseJson(text: string): { value: unknown } | { error: string } {
  try {
    return { value: JSON.parse(text) };
  } catch (error) {
    return { error: error instanceof Error ? error.message : String(error) };
  }
}
