import { decoderFor } from "#core/formats/csv/encoding.ts";
import type { Source } from "#core/formats/io.ts";
import { READ_LIMITS } from "#core/formats/read-limits.ts";
import { Refusal } from "#core/geodesy/refusal.ts";
import { wideEncodingOf } from "./recognise.ts";

type Line = [text: string, line: number];

const RUN_BYTES = 65_536;
/** Text that is converted to Windows line ends twice has two CRs. */
const LINE_END = /\r?\r?\n|\r/;

/** DOS ends a file with Ctrl-Z, and a memory card pads it with NULs. What is longer than any record is cut. */
const cleaned = (text: string) =>
  text.slice(0, READ_LIMITS.lineLength).replaceAll("\0", "").replaceAll("\u001a", "").trim();

/** Each line that is not blank, trimmed, with its number. */
export function* linesOf(text: string): Generator<Line> {
  for (const [at, written] of text.split(LINE_END).entries()) {
    const content = cleaned(written);
    if (content) yield [content, at + 1];
  }
}

/** A log's text in runs, so that the file is never held. Its records are ASCII, unless an editor has widened them. */
export async function* runsOf(source: Source, onProgress?: (fraction: number) => void): AsyncIterable<string> {
  if (source.size > READ_LIMITS.textBytes)
    throw new Refusal("textFileTooLarge", { megabytes: READ_LIMITS.textBytes / 2 ** 20 });
  const decoder = decoderFor(wideEncodingOf(await source.read(0, Math.min(source.size, 2))) ?? "utf-8");
  let done = 0;
  for await (const chunk of source.stream()) {
    for (let at = 0; at < chunk.length; at += RUN_BYTES)
      yield decoder.decode(chunk.subarray(at, at + RUN_BYTES), { stream: true });
    onProgress?.((done += chunk.length) / source.size);
  }
}

/** As `linesOf`, for a log of any length. */
export async function scanLines(
  source: Source,
  onLine: (...line: Line) => void,
  onProgress?: (fraction: number) => void,
): Promise<void> {
  let [line, rest] = [0, ""];
  function take(written: string): void {
    const content = cleaned(written);
    line++;
    if (content) onLine(content, line);
  }
  for await (const run of runsOf(source, onProgress)) {
    const text = rest + run;
    // The next run may begin with the LF of this one's last CR.
    const open = /\r{0,2}$/.exec(text.slice(-2))![0];
    const lines = text.slice(0, text.length - open.length).split(LINE_END);
    rest = lines.pop()!.slice(0, READ_LIMITS.lineLength) + open;
    lines.forEach(take);
  }
  take(rest);
}
