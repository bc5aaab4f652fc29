import { runsOf } from "#core/formats/instruments/lines.ts";
import { startOf } from "#core/formats/instruments/recognise.ts";
import type { Source } from "#core/formats/io.ts";

export interface Sentence {
  /** Talker and type, such as GNGGA. */
  address: string;
  /** The fields, with their commas. */
  body: string;
  isSound: boolean;
  line: number;
}

/** RTK sentences exceed the standard's 82 characters, though never by this much. */
const LONGEST = 600;
/** An address that starts with P is a maker's own, of any length. */
const SENTENCE = /\$([A-OQ-Z][A-Z\d][A-Z]{3}|P[A-Z]{3}[A-Z\d]{0,6}),([ -#%-)+-~]{0,500})(?:\*([\dA-Fa-f]{2}))?/g;

function checksumOf(text: string, from: number, to: number): number {
  let sum = 0;
  for (let at = from; at < to; at++) sum ^= text.charCodeAt(at);
  return sum;
}

/** Finds the sentences among whatever else a receiver wrote, without holding the file. */
export async function scanSentences(
  source: Source,
  onSentence: (sentence: Sentence) => void,
  onProgress?: (fraction: number) => void,
): Promise<void> {
  // Old instruments send no checksum. From one that does, a sentence without it has been cut.
  const checked = new Set(
    [...(await startOf(source)).matchAll(SENTENCE)].flatMap((found) => (found[3] ? found[1]! : [])),
  );
  let [line, rest] = [1, ""];

  function scan(text: string): void {
    let lineEnd = text.indexOf("\n");
    const passTo = (offset: number) => {
      for (; lineEnd >= 0 && lineEnd < offset; lineEnd = text.indexOf("\n", lineEnd + 1)) line++;
    };
    for (const { 0: whole, 1: address, 2: body, 3: checksum, index } of text.matchAll(SENTENCE)) {
      passTo(index);
      const end = index + whole.length;
      if (checksum) checked.add(address!);
      const isSound = checksum
        ? Number.parseInt(checksum, 16) === checksumOf(text, index + 1, end - 3)
        : !checked.has(address!) && (text[end] === "\r" || text[end] === "\n");
      onSentence({ address: address!, body: body!, isSound, line });
    }
    passTo(text.length);
  }

  for await (const run of runsOf(source, onProgress)) {
    const text = rest + run;
    const last = text.lastIndexOf("$");
    const cut = last >= 0 && text.length - last < LONGEST ? last : text.length;
    scan(text.slice(0, cut));
    rest = text.slice(cut);
  }
  scan(`${rest}\n`);
}
