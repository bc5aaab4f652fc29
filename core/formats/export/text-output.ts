import type { WriteRequest } from "#core/formats/writer.ts";
import { Refusal } from "#core/geodesy/refusal.ts";
import type { Note } from "#core/survey/note.ts";
import { Tally } from "./tally.ts";

const CHUNK_CHARACTERS = 2 ** 16;
const QUESTION_MARK = 63;

/** Joins small pieces into chunks worth a write. A piece is never cut, so neither is a character. */
function* inChunks(pieces: Iterable<string>): Generator<string> {
  let chunk = "";
  for (const piece of pieces) {
    chunk += piece;
    if (chunk.length < CHUNK_CHARACTERS) continue;
    yield chunk;
    chunk = "";
  }
  if (chunk) yield chunk;
}

export function* inUtf8(pieces: Iterable<string>): Generator<Uint8Array> {
  const encoder = new TextEncoder();
  for (const chunk of inChunks(pieces)) yield encoder.encode(chunk);
}

export async function writeUtf8({ sink }: WriteRequest, pieces: Iterable<string>): Promise<void> {
  for (const bytes of inUtf8(pieces)) await sink.write(bytes);
}

/** The encoding's WHATWG name, for any of its labels. */
export function encodingNamed({ encodeText }: WriteRequest, label: string): string {
  try {
    const { encoding } = new TextDecoder(label);
    encodeText("", encoding);
    return encoding;
  } catch {
    throw new Refusal("exportUnknownEncoding", { encoding: label });
  }
}

/** For a character outside ASCII. A code page maps U+FFFD to one of its gaps, which no reader accepts. */
export function canEncode({ encodeText }: WriteRequest, character: string, encoding: string): boolean {
  return character !== "\ufffd" && encodeText(character, encoding)[0] !== QUESTION_MARK;
}

/** Writes in any encoding, and reports the characters that it lacks. */
export async function writeEncoded(request: WriteRequest, pieces: Iterable<string>, encoding: string): Promise<Note[]> {
  const { sink, encodeText } = request;
  const lost = new Tally("exportCharactersLost");
  const lacks = new Map<string, boolean>();
  for (const chunk of inChunks(pieces)) {
    for (const character of encoding.startsWith("utf-") ? [] : (chunk.match(/\P{ASCII}/gu) ?? [])) {
      if (!lacks.has(character)) lacks.set(character, !canEncode(request, character, encoding));
      if (lacks.get(character)) lost.add(character);
    }
    await sink.write(encodeText(chunk, encoding));
  }
  return lost.notes({ encoding });
}
