import Papa from "papaparse";
import { extensionOf, stemOf } from "#core/formats/parts.ts";
import type { VectorReader } from "#core/formats/vector-reader.ts";
import { numberCell } from "#core/formats/vector/columns.ts";
import { LayerDraft } from "#core/formats/vector/layer-draft.ts";
import { Tallies } from "#core/formats/vector/tallies.ts";
import { textsOf } from "#core/formats/vector/text.ts";
import { Refusal } from "#core/geodesy/refusal.ts";
import { charsetIn, readHeader } from "./read-header.ts";
import { objectReader } from "./read-objects.ts";
import { Words } from "./read-words.ts";

function cellOf(text: string, kind: string, isNumber: boolean): string {
  if (kind === "char") return text.replaceAll("\\n", "\n");
  const cell = text.trim();
  if (isNumber) return numberCell(cell);
  if (kind === "logical") return cell && String(/^[ty1]/i.test(cell));
  if (kind === "time") return cell.replace(/^(\d\d)(\d\d)(\d\d)\d{3}$/, "$1:$2:$3");
  const [, year, month, day, hour, minute, second, thousandths = "000"] =
    /^(\d{4})(\d\d)(\d\d)(?:(\d\d)(\d\d)(\d\d)(\d{3})?)?$/.exec(cell) ?? [];
  if (!year || year === "0000") return year ? "" : cell;
  return `${year}-${month}-${day}${hour ? `T${hour}:${minute}:${second}` : ""}${thousandths === "000" ? "" : `.${thousandths}`}`;
}

export const read: VectorReader = async ({ sources, settings, onProgress }) => {
  const [mif] = sources;
  const mid = sources.find(({ name }) => extensionOf(name) === "mid");
  const {
    texts: [text = "", records = ""],
    encoding,
    notes,
  } = await textsOf(mid ? [mif, mid] : [mif], settings.encoding, charsetIn);
  const { dataStart, columns, delimiter, transform, stated } = await readHeader(text);
  if (!mid && columns.length > 0) throw new Refusal("missingPart", { file: `${stemOf(mif.name)}.mid` });
  // In a table of one column, an empty line is a record.
  const rows = Papa.parse<string[]>(records.replaceAll("\r\n", "\n"), {
    delimiter,
    newline: "\n",
    skipEmptyLines: columns.length > 1,
  }).data;

  const tallies = new Tallies();
  const draft = new LayerDraft(tallies);
  for (const { name, type } of columns) draft.addColumn(name, type);
  const words = new Words(text, dataStart);
  const nextObject = objectReader(words, transform, stated.system?.kind !== "geographic");
  let count = 0;
  for (; words.ahead !== ""; count++) {
    if (count % 8192 === 0) onProgress?.(words.progress);
    const { parts, look, text: said } = nextObject();
    const row = rows[count];
    if (row && columns.length > 1 && row.length < columns.length)
      throw new Refusal("midRowShort", { file: mid!.name, record: count + 1 });
    const values = columns.map(({ kind, type }, at) => cellOf(row?.[at] ?? "", kind, type === "number"));
    if (said === undefined) draft.add(parts, values, look);
    else draft.addText(said, parts[0]!.vertices, values, look);
  }
  while (rows.length > count && rows.at(-1)!.join("").trim() === "") rows.pop();
  if (mid && columns.length > 0 && rows.length !== count)
    throw new Refusal("partsDisagree", { file: mid.name, records: rows.length, shapes: count });
  // The format has no end mark, and a number that has lost its last digits is still a number.
  if (/\d/.test(text.at(-1)!)) notes.push({ code: "mifMayBeCut", level: "warning" });
  return { settings: { encoding }, layers: [{ table: draft.finish(), ...stated }], ...tallies.report(notes) };
};
