import { decoderFor } from "#core/formats/csv/encoding.ts";
import type { Source } from "#core/formats/io.ts";
import { encodingOf, foreignSample } from "#core/formats/vector/text.ts";
import { orRefusal, Refusal } from "#core/geodesy/refusal.ts";
import { posesIn } from "./table-rows.ts";

const START_BYTES = 4096;

/** Whether a text file is a table of photos, by its start. */
export async function holdsPoses(source: Pick<Source, "size" | "read">): Promise<ReturnType<typeof posesIn>> {
  const start = await source.read(0, Math.min(source.size, START_BYTES));
  const encoding = start[0] === 0xff && start[1] === 0xfe ? "utf-16le" : await encodingOf(foreignSample([start]));
  const found = orRefusal(() => posesIn(decoderFor(encoding).decode(start)));
  return found instanceof Refusal ? undefined : found;
}
