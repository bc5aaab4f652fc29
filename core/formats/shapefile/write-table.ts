import { ByteWriter } from "#core/formats/export/byte-writer.ts";
import { type Field, textsOf } from "#core/formats/export/fields.ts";
import { attributesLeftOut, Tally } from "#core/formats/export/tally.ts";
import type { Note } from "#core/survey/note.ts";
import { textAt, type TextColumn } from "#core/survey/text-column.ts";

const MOST_FIELDS = 255;
const NAME_BYTES = 10;
const TEXT_BYTES = 254;
/** Readers take a wider whole number for a double, and round it. */
const INTEGER_DIGITS = 18;
const REAL_DIGITS = 32;
const MOST_DECIMALS = 15;
const [BLANK, HYPHEN] = [0x20, 0x2d];

const encoder = new TextEncoder();

interface DbfField {
  name: string;
  letter: "C" | "N" | "D";
  width: number;
  decimals: number;
  values: TextColumn;
}

/** The end of the last whole character within `most` bytes of `start`. */
function cutEnd(bytes: Uint8Array, start: number, end: number, most: number): number {
  if (end - start <= most) return end;
  let cut = start + most;
  while ((bytes[cut]! & 0xc0) === 0x80) cut--;
  return cut;
}

export function withinBytes(text: string, most: number): string {
  const bytes = encoder.encode(text);
  return new TextDecoder().decode(bytes.subarray(0, cutEnd(bytes, 0, bytes.length, most)));
}

/** Letters, digits and underscores, a letter first. Names that are legal as they stand choose first. */
function legalNames(names: string[]): string[] {
  const stems = names.map((name) =>
    withinBytes(name.replace(/[^\p{L}\d_]+/gu, "_").replace(/^(?!\p{L})/u, "F"), NAME_BYTES),
  );
  const taken = new Set(names.filter((name, i) => name === stems[i]).map((name) => name.toLowerCase()));
  return stems.map((stem, i) => {
    if (stem === names[i]) return stem;
    let name = stem;
    for (let nth = 2; taken.has(name.toLowerCase()); nth++)
      name = `${withinBytes(stem, NAME_BYTES - `_${nth}`.length)}_${nth}`;
    taken.add(name.toLowerCase());
    return name;
  });
}

/** Readers round to the field's decimals, which leaves a tiny number few of its digits or none. */
const isSpoiltByRounding = (value: number) =>
  Math.abs(Number(value.toFixed(MOST_DECIMALS)) - value) > 1e-9 * Math.abs(value);

function describe(name: string, { type, columns }: Field): DbfField {
  const values = columns[0]!;
  const longest = values.offsets.reduce((most, end, i, all) => Math.max(most, end - (all[i - 1] ?? end)), 1);
  if (type === "date") return { name, letter: "D", width: 8, decimals: 0, values };
  if (type === "integer" && longest <= INTEGER_DIGITS)
    return { name, letter: "N", width: Math.max(longest, 9), decimals: 0, values };
  const asText: DbfField = { name, letter: "C", width: Math.min(longest, TEXT_BYTES), decimals: 0, values };
  if (type !== "real" || longest > REAL_DIGITS) return asText;
  let decimals = 1;
  for (const cell of textsOf(values)) {
    const own = /e/i.test(cell) ? Infinity : (cell.split(".")[1]?.length ?? 0);
    if (own > MOST_DECIMALS && isSpoiltByRounding(Number(cell))) return asText;
    decimals = Math.max(decimals, Math.min(own, MOST_DECIMALS));
  }
  return { name, letter: "N", width: Math.max(longest, 8 + decimals), decimals, values };
}

function* dbfChunks(fields: DbfField[], count: number, recordBytes: number): Generator<Uint8Array> {
  const out = new ByteWriter();
  const today = new Date();
  out.copy([3, today.getUTCFullYear() - 1900, today.getUTCMonth() + 1, today.getUTCDate()]);
  out.u32(count);
  out.u16(32 * (fields.length + 1) + 1);
  out.u16(recordBytes);
  out.repeat(0, 20);
  for (const { name, letter, width, decimals } of fields) {
    const descriptor = new Uint8Array(32);
    descriptor.set(encoder.encode(name));
    descriptor.set([letter.charCodeAt(0), 0, 0, 0, 0, width, decimals], 11);
    out.copy(descriptor);
  }
  out.repeat(0x0d, 1);

  for (let row = 0; row < count; row++) {
    out.repeat(BLANK, 1);
    for (const { letter, width, values } of fields) {
      const { bytes, offsets } = values;
      const [start, end, cellEnd] = [offsets[row]!, offsets[row + 1]!, out.length + width];
      if (letter === "N") out.repeat(BLANK, width - (end - start));
      if (letter === "D") out.copy(bytes.subarray(start, end).filter((byte) => byte !== HYPHEN));
      else out.copy(bytes, start, cutEnd(bytes, start, end, width));
      out.repeat(BLANK, cellEnd - out.length);
    }
    if (out.isFull) yield out.take();
  }
  out.repeat(0x1a, 1);
  yield out.take();
}

/** The `.dbf` of one layer's fields, in UTF-8. */
export function dbfFile(all: Field[], count: number): { size: number; dbf: Iterable<Uint8Array>; notes: Note[] } {
  const kept = all.slice(0, MOST_FIELDS);
  const fields = legalNames(kept.map(({ name }) => name)).map((name, i) => describe(name, kept[i]!));
  const changes = kept.flatMap(({ name }, i) => (name === fields[i]!.name ? [] : `${name} → ${fields[i]!.name}`));
  const untyped = new Tally("exportColumnsAsText", "info");
  const shortened = new Tally("exportShapefileTextCut");
  fields.forEach(({ letter, width, values }, i) => {
    if (letter === "C" && kept[i]!.type !== "text") untyped.add(kept[i]!.name);
    for (let row = 0; width === TEXT_BYTES && row < count; row++)
      if (values.offsets[row + 1]! - values.offsets[row]! > width) shortened.add(textAt(values, row));
  });
  // Every change is listed, since nothing else ties a cut name to its column.
  const renamed: Note = { code: "exportShapefileFieldsRenamed", level: "info", params: { names: changes.join(", ") } };
  const recordBytes = fields.reduce((sum, { width }) => sum + width, 1);
  return {
    size: recordBytes * count,
    dbf: dbfChunks(fields, count, recordBytes),
    notes: [
      ...(changes.length > 0 ? [renamed] : []),
      ...untyped.notes(),
      ...shortened.notes(),
      ...attributesLeftOut(all.slice(MOST_FIELDS).map(({ name }) => name)),
    ],
  };
}
