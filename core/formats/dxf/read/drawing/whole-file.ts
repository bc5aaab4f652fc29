import type { Source } from "#core/formats/io.ts";
import { Refusal } from "#core/geodesy/refusal.ts";

export async function wholeFile(source: Source, megabytes: number): Promise<Uint8Array> {
  if (source.size > megabytes * 2 ** 20) throw new Refusal("cadFileTooLarge", { megabytes });
  return source.read(0, source.size);
}

/** The release that a DWG opens with, as `AC1015`. */
export const dwgReleaseOf = (bytes: Uint8Array) =>
  /^AC(10\d\d|[12]\.\d+)/.exec(String.fromCharCode(...bytes.subarray(0, 6)))?.[0];
