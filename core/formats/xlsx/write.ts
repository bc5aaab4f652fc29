import { Zip, ZipDeflate } from "fflate";
import { type TableColumn, tableColumns } from "#core/formats/export/table-columns.ts";
import { Tally } from "#core/formats/export/tally.ts";
import { inChunks } from "#core/formats/export/text-output.ts";
import { escapeXml, NOT_XML, XML_DECLARATION } from "#core/formats/export/xml-text.ts";
import type { Sink } from "#core/formats/io.ts";
import type { ExportLanguage, Writer } from "#core/formats/writer.ts";
import { Refusal } from "#core/geodesy/refusal.ts";
import type { Note } from "#core/survey/note.ts";
import { sheetPath, SPREADSHEET, STYLES, workbookParts } from "./write-parts.ts";

const MOST_ROWS = 1_048_576;
const MOST_COLUMNS = 16_384;
const LONGEST_TEXT = 32_767;
const MOST_DIGITS = 15;
/** A zip archive without the 64-bit extension. */
const MOST_BYTES = 2 ** 32 - 1;

const SHEET_NAMES: Record<ExportLanguage, string> = { "en-US": "Points", "zh-CN": "点", "ru-RU": "Точки" };

/** Only what a number shows again exactly: `007` and `1E5` stay text. */
const PLAIN_NUMBER = /^(?!-0(\.0+)?$)-?(0|[1-9]\d*)(\.\d+)?$/;

function columnLetters(index: number): string {
  return (index < 26 ? "" : columnLetters(Math.floor(index / 26) - 1)) + String.fromCharCode(65 + (index % 26));
}

/** A workbook spells a control character `_x0007_`, so text that looks like that is escaped too. */
function cellText(text: string): string {
  const spelt = (character: string) => `_x${character.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0")}_`;
  return escapeXml(text.replace(/_(?=x[\da-f]{4}_)/gi, spelt).replace(NOT_XML, spelt));
}

async function writeZip(sink: Sink, files: [path: string, pieces: Iterable<string>][]): Promise<void> {
  const ready: Uint8Array[] = [];
  const zip = new Zip((error, bytes) => {
    if (error) throw error;
    ready.push(bytes);
  });
  const drain = async () => {
    for (const bytes of ready.splice(0)) await sink.write(bytes);
  };
  const encoder = new TextEncoder();
  let size = 0;
  for (const [path, pieces] of files) {
    const file = new ZipDeflate(path, { level: 1 });
    zip.add(file);
    for (const chunk of inChunks(pieces)) {
      const bytes = encoder.encode(chunk);
      size += bytes.length;
      if (size > MOST_BYTES) throw new Refusal("exportTooLargeForExcel");
      file.push(bytes);
      await drain();
    }
    file.push(new Uint8Array(), true);
  }
  zip.end();
  await drain();
}

export const write: Writer = async (request) => {
  const { header = true } = request.layout;
  const { columns, notes } = tableColumns(request);
  if (columns.length > MOST_COLUMNS) throw new Refusal("exportTooLargeForExcel");
  const letters = columns.map((_, i) => columnLetters(i));
  const shortened = new Tally("exportTextShortened");

  // An inline string is never a formula, whatever it starts with.
  const textCell = (reference: string, text: string, style: number) => {
    if (text.length > LONGEST_TEXT) shortened.add(text);
    const inline = `<is><t${/^\s|\s$/.test(text) ? ' xml:space="preserve"' : ""}>${cellText(text.slice(0, LONGEST_TEXT))}</t></is>`;
    return `<c r="${reference}" s="${style}" t="inlineStr">${inline}</c>`;
  };
  const cell = (reference: string, text: string, type: TableColumn["type"]) => {
    if (text === "") return "";
    const numeric =
      type === "number" || (type === "attribute" && text.length <= MOST_DIGITS && PLAIN_NUMBER.test(text));
    if (!numeric) return textCell(reference, text, STYLES.text);
    const point = text.indexOf(".");
    return `<c r="${reference}" s="${STYLES.number + (point < 0 ? 0 : text.length - point - 1)}"><v>${text}</v></c>`;
  };

  function* allCells() {
    for (const layer of request.layers) {
      for (const point of layer.features) yield columns.map((column) => column.cell(point, layer));
    }
  }
  const remaining = allCells();
  const firstRow = header ? 2 : 1;
  function* sheet() {
    const frozen = '<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/>';
    yield `${XML_DECLARATION}<worksheet xmlns="${SPREADSHEET}">`;
    if (header) yield `<sheetViews><sheetView workbookViewId="0">${frozen}</sheetView></sheetViews>`;
    // In a narrower column Excel shows a coordinate as ####.
    yield `<cols><col min="1" max="${columns.length}" width="20" customWidth="1"/></cols><sheetData>`;
    if (header) {
      const headings = columns.map(({ heading }, i) => heading && textCell(`${letters[i]}1`, heading, STYLES.heading));
      yield `<row r="1">${headings.join("")}</row>`;
    }
    for (let row = firstRow; row <= MOST_ROWS; row++) {
      const { value: texts } = remaining.next();
      if (!texts) break;
      yield `<row r="${row}">${texts.map((text, i) => cell(letters[i]! + row, text, columns[i]!.type)).join("")}</row>`;
    }
    yield "</sheetData></worksheet>";
  }

  const sheets = Math.max(1, Math.ceil(request.count / (MOST_ROWS - firstRow + 1)));
  const names = Array.from({ length: sheets }, (_, i) => SHEET_NAMES[request.language] + (i > 0 ? ` ${i + 1}` : ""));
  await writeZip(request.sink, [
    ...workbookParts(names).map(([path, xml]): [string, string[]] => [path, [xml]]),
    ...names.map((_, i): [string, Iterable<string>] => [`xl/${sheetPath(i)}`, sheet()]),
  ]);
  const split: Note[] = sheets > 1 ? [{ code: "exportSeveralSheets", level: "warning", params: { sheets } }] : [];
  return [...notes, ...split, ...shortened.notes({ limit: LONGEST_TEXT })];
};
