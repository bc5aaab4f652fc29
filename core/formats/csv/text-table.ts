import type { Source } from "#core/formats/io.ts";
import { READ_LIMITS } from "#core/formats/read-limits.ts";
import type { ReadRequest } from "#core/formats/reader.ts";
import { SAMPLE_ROWS, type Table } from "#core/formats/table/rows.ts";
import { Refusal } from "#core/geodesy/refusal.ts";
import { detectDialect } from "./dialect.ts";
import { decoderFor, detectEncoding } from "./encoding.ts";
import { refuseForeignText } from "./foreign-text.ts";
import type { Dialect } from "./split-cells.ts";
import { RowSplitter } from "./split-rows.ts";

const START_BYTES = 200_000;
/** Small enough for a run's strings to die young, where collecting them is free. */
const RUN_BYTES = 65_536;

/** Detects the encoding and the delimiter of a text file, and gives its rows. */
export async function openTextTable({ sources: [source], settings }: ReadRequest): Promise<Table> {
  if (source.size > READ_LIMITS.textBytes)
    throw new Refusal("textFileTooLarge", { megabytes: READ_LIMITS.textBytes / 2 ** 20 });
  const bytes = await source.read(0, Math.min(source.size, START_BYTES));
  const isWhole = bytes.length === source.size;
  const encoding = settings.encoding ?? (await detectEncoding(bytes));
  const start = decoderFor(encoding).decode(bytes, { stream: !isWhole });
  refuseForeignText(start);

  const dialect = detectDialect(start, settings.delimiter);
  return {
    sample: new RowSplitter(dialect).split(start, isWhole).slice(0, SAMPLE_ROWS),
    runs: () => rowRuns(source, encoding, dialect),
    settings: { format: "csv", encoding, delimiter: dialect.delimiter },
    sheets: [],
  };
}

async function* rowRuns(source: Source, encoding: string, dialect: Dialect) {
  const decoder = decoderFor(encoding);
  const splitter = new RowSplitter(dialect);
  let done = 0;
  for await (const chunk of source.stream()) {
    for (let at = 0; at < chunk.length; at += RUN_BYTES) {
      const bytes = chunk.subarray(at, at + RUN_BYTES);
      done += bytes.length;
      yield { rows: splitter.split(decoder.decode(bytes, { stream: true }), false), progress: done / source.size };
    }
  }
  yield { rows: splitter.split(decoder.decode(), true), progress: 1 };
}
