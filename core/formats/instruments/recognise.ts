import type { Format } from "#core/formats/format.ts";
import type { Source } from "#core/formats/io.ts";
import { formatById, FORMATS } from "#core/formats/registry.ts";

const START_BYTES = 65_536;
/** An RTKLIB solution that was written without its header. */
const BARE_SOLUTION = /^(?:\d{4}\/\d\d\/\d\d[ \t,;]\d\d:\d\d:[\d.]+|\d{4}[ \t,;]+\d+\.\d+)(?:[ \t,;]+-?[\d.]+){12}/m;

export function wideEncodingOf([first, second]: Uint8Array): string | undefined {
  return first === 0xff && second === 0xfe ? "utf-16le" : first === 0xfe && second === 0xff ? "utf-16be" : undefined;
}

export async function startOf(source: Source): Promise<string> {
  const bytes = await source.read(0, Math.min(source.size, START_BYTES));
  return new TextDecoder(wideEncodingOf(bytes)).decode(bytes);
}

/** Instruments save under any extension, so their content outranks it. `named` is the extension's format. */
export async function instrumentFormatOf(source: Source, named: Format | undefined): Promise<Format | undefined> {
  const isOpen = !named || named.recognises !== undefined || named.id === "csv" || named.id === "cass";
  if (!isOpen) return undefined;
  const start = await startOf(source);
  // A zip or a workbook may hold a log uncompressed.
  if (start.startsWith("PK\u0003\u0004")) return undefined;
  const found = named?.recognises?.(start) ? named : FORMATS.find((format) => format.recognises?.(start));
  if (found) return found;
  // Drones call any table of photo positions .pos.
  return named?.id === "rtklib" && !BARE_SOLUTION.test(start) ? formatById("csv") : undefined;
}
