import { decoderFor } from "#core/formats/csv/encoding.ts";
import { cutShort, damaged, viewOf } from "#core/formats/vector/binary.ts";
import { numberCell, numberText } from "#core/formats/vector/columns.ts";
import { encodingOf, foreignSample, isUtf8, labelOf } from "#core/formats/vector/text.ts";
import type { ColumnType } from "#core/survey/columns.ts";

export interface Field {
  name: string;
  /** Undefined for a memo or binary field, whose content lies elsewhere. */
  type: ColumnType | undefined;
  letter: string;
  offset: number;
  width: number;
}

const DESCRIPTOR_BYTES = 32;
const [END_OF_FIELDS, DELETED, BLANK] = [0x0d, 0x2a, 0x20];
const TYPES: Record<string, ColumnType> = { C: "text", L: "text", N: "number", F: "number", I: "number", D: "date" };
/** By the language byte. 0x57 and 0x03 are missing on purpose: programs write them whatever the text is in. */
const CODE_PAGES: Record<number, string> = {
  0x13: "932",
  0x7b: "932",
  0x4d: "936",
  0x7a: "936",
  0x4e: "949",
  0x79: "949",
  0x4f: "950",
  0x78: "950",
  0x26: "866",
  0x65: "866",
  0x50: "874",
  0x7c: "874",
  0x58: "1252",
  0x59: "1252",
  0x7d: "1255",
  0x7e: "1256",
  0xc8: "1250",
  0xc9: "1251",
  0xca: "1254",
  0xcb: "1253",
  0xcc: "1257",
};

function cellOf(letter: string, text: string): string {
  if (letter === "C") return text;
  const trimmed = text.trimStart();
  if (letter === "L") return /^[ty]/i.test(trimmed) ? "true" : /^[fn]/i.test(trimmed) ? "false" : "";
  if (letter === "D") return /^0*$/.test(trimmed) ? "" : trimmed.replace(/^(\d{4})(\d\d)(\d\d)$/, "$1-$2-$3");
  // Stars are a null.
  return trimmed.startsWith("*") ? "" : numberCell(trimmed);
}

/** dBASE III. The encoding is the chosen one, else the .cpg's, else the language byte's, else detected. */
export async function openDbf(
  bytes: Uint8Array,
  file: string,
  chosen: string | undefined,
  codePage: string | undefined,
) {
  if (bytes.length < DESCRIPTOR_BYTES) throw cutShort(file);
  const view = viewOf(bytes);
  const [count, start, length] = [view.getUint32(4, true), view.getUint16(8, true), view.getUint16(10, true)];
  if (length === 0 || start < DESCRIPTOR_BYTES) throw damaged(file);
  if (start + count * length > bytes.length) throw cutShort(file);
  /** Without the blanks or zeros that pad it. */
  function slice(from: number, width: number): Uint8Array {
    let end = from;
    while (end < from + width && bytes[end] !== 0) end++;
    while (end > from && bytes[end - 1] === BLANK) end--;
    return bytes.subarray(from, end);
  }

  const layout: (Omit<Field, "name"> & { name: Uint8Array })[] = [];
  let offset = 1;
  for (
    let at = DESCRIPTOR_BYTES;
    at + DESCRIPTOR_BYTES <= start && bytes[at] !== END_OF_FIELDS;
    at += DESCRIPTOR_BYTES
  ) {
    const letter = String.fromCharCode(bytes[at + 11]!).toUpperCase();
    layout.push({ name: slice(at, 11), type: TYPES[letter], letter, offset, width: bytes[at + 16]! });
    offset += bytes[at + 16]!;
  }
  // Fields that do not fill the record would put values under the wrong names.
  if (offset > length || length - offset > 255) throw damaged(file);

  function* texts() {
    yield* layout.map(({ name }) => name);
    const worded = layout.filter(({ letter }) => letter === "C");
    for (let row = 0; row < count; row++)
      for (const field of worded) yield slice(start + row * length + field.offset, field.width);
  }
  const sample = foreignSample(texts());
  const byByte = labelOf(CODE_PAGES[bytes[29]!]);
  // Programs that write UTF-8 often leave the byte of their system's language.
  const declared = labelOf(codePage) ?? (sample.length > 24 && isUtf8(sample) ? undefined : byByte);
  const encoding = chosen ?? (await encodingOf(sample, declared));
  const decoder = decoderFor(encoding);
  let isGarbled = false;
  function decode(written: Uint8Array): string {
    let text = "";
    for (let at = 0; at < written.length; at++) {
      if (written[at]! < 0x80) text += String.fromCharCode(written[at]!);
      else {
        // A text that was cut to its field's width may end in half a letter.
        text = decoder.decode(written).replace(/\ufffd$/, "");
        isGarbled ||= text.includes("\ufffd");
        break;
      }
    }
    return text;
  }

  const fields: Field[] = layout.map((field) => ({ ...field, name: decode(field.name).trim() }));
  return {
    count,
    encoding,
    fields,
    isGarbled: () => isGarbled,
    isDeleted: (row: number) => bytes[start + row * length] === DELETED,
    cell(row: number, { letter, offset: within, width }: Field): string {
      const at = start + row * length + within;
      return letter === "I" && width === 4
        ? numberText(view.getInt32(at, true))
        : cellOf(letter, decode(slice(at, width)));
    },
  };
}
