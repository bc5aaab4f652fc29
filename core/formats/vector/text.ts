import { decoderFor, detectEncoding } from "#core/formats/csv/encoding.ts";
import type { Source } from "#core/formats/io.ts";
import { READ_LIMITS } from "#core/formats/read-limits.ts";
import { Refusal } from "#core/geodesy/refusal.ts";
import type { Note } from "#core/survey/note.ts";

const SAMPLE_BYTES = 50_000;
/** The detector needs some of the letters around a foreign one, and none of the coordinates. */
const CONTEXT_BYTES = 12;

export async function bytesOf(source: Source, limit: number = READ_LIMITS.binaryBytes): Promise<Uint8Array> {
  if (source.size > limit)
    throw new Refusal("gisFileTooLarge", { file: source.name, megabytes: Math.round(limit / 2 ** 20) });
  return source.read(0, source.size);
}

/** The stretches that are not ASCII, each with what is next to it. */
export function foreignSample(pieces: Iterable<Uint8Array>): Uint8Array {
  const sample: number[] = [];
  for (const bytes of pieces) {
    for (let at = 0, end = 0; at < bytes.length && sample.length < SAMPLE_BYTES; at++) {
      if (bytes[at]! < 0x80) continue;
      const start = Math.max(end, at - CONTEXT_BYTES);
      for (end = at + 1; end < bytes.length && end < at + CONTEXT_BYTES && end < start + SAMPLE_BYTES; end++)
        if (bytes[end]! >= 0x80) at = end;
      for (const byte of bytes.subarray(start, end))
        if (byte > 0x20 || (byte === 0x20 && sample.at(-1) !== 0x20)) sample.push(byte);
      sample.push(0x0a);
    }
    if (sample.length >= SAMPLE_BYTES) break;
  }
  return Uint8Array.from(sample);
}

/** A field that is cut to its width may end in half a letter. */
export function isUtf8(sample: Uint8Array): boolean {
  const text = new TextDecoder().decode(sample);
  return !/\ufffd[^\n]/.test(text) && (!text.includes("\ufffd") || /[^\0-\x7f\ufffd]{2}/.test(text));
}

/** Bytes that are sound UTF-8 are hardly ever anything else, and a claim to be UTF-8 is often false. */
export async function encodingOf(sample: Uint8Array, declared?: string): Promise<string> {
  if (sample.length === 0) return declared ?? "utf-8";
  if (declared && declared !== "utf-8") return declared;
  return isUtf8(sample) ? "utf-8" : detectEncoding(sample);
}

/** The WHATWG label for what a file calls its encoding. */
export function labelOf(name: string | undefined): string | undefined {
  const page = /^(?:cp|ansi|oem|windows|ibm)?[\s_-]*(\d+)$/i.exec(name?.trim() ?? "")?.[1];
  const pages: Record<string, string> = {
    65001: "utf-8",
    936: "gbk",
    54936: "gb18030",
    950: "big5",
    932: "shift_jis",
    949: "euc-kr",
    866: "ibm866",
    20866: "koi8-r",
  };
  const label = page
    ? (pages[page] ?? (page.startsWith("8859") ? `iso-8859-${page.slice(4)}` : `windows-${page}`))
    : name?.replace(/^8859/, "iso-8859");
  try {
    return label ? new TextDecoder(label).encoding : undefined;
  } catch {
    return undefined;
  }
}

function wideEncoding([first, second]: Uint8Array): string | undefined {
  if ((first === 0xff && second === 0xfe) || (first && second === 0)) return "utf-16le";
  return (first === 0xfe && second === 0xff) || (first === 0 && second) ? "utf-16be" : undefined;
}

/** Whole text files, in the encoding that was chosen, else that which `declaredIn` finds in the first one's start, else a detected one. */
export async function textsOf(
  sources: Source[],
  chosen: string | undefined,
  declaredIn?: (start: string) => string | undefined,
) {
  const all = await Promise.all(sources.map((source) => bytesOf(source, READ_LIMITS.wholeTextBytes)));
  const first = all[0]!;
  const hasMark = first[0] === 0xef && first[1] === 0xbb;
  const stated = hasMark ? "utf-8" : declaredIn?.(new TextDecoder().decode(first.subarray(0, 1000)));
  // An editor that saves UTF-16 as something narrower leaves the declaration as it was.
  const declared = stated?.startsWith("utf-16") ? undefined : stated;
  const encoding = chosen ?? wideEncoding(first) ?? (await encodingOf(foreignSample(all), declared));
  const texts = all.map((bytes) => decoderFor(encoding).decode(bytes));
  if (!/\S/.test(texts[0]!)) throw new Refusal("emptyFile");
  return { texts, encoding, notes: texts.some((text) => text.includes("\ufffd")) ? [garbled(encoding)] : [] };
}

export async function textOf(
  source: Source,
  chosen: string | undefined,
  declaredIn?: (start: string) => string | undefined,
) {
  const { texts, ...found } = await textsOf([source], chosen, declaredIn);
  return { text: texts[0]!, ...found };
}

/** Of a file that only goes with another, and so may be blank. */
export const companionText = (source: Source): Promise<string> =>
  textOf(source, undefined).then(
    ({ text }) => text,
    (error: unknown) => (error instanceof Refusal && error.code === "emptyFile" ? "" : Promise.reject(error)),
  );

export const garbled = (encoding: string): Note => ({
  code: "garbledAttributes",
  level: "warning",
  params: { encoding },
});

export function lineAt(text: string, offset: number): number {
  let line = 1;
  for (let at = text.indexOf("\n"); at >= 0 && at < offset; at = text.indexOf("\n", at + 1)) line++;
  return line;
}
