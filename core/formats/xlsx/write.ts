import { type TableColumn, tableColumns } from "#core/formats/export/table-columns.ts";
import { Tally } from "#core/formats/export/tally.ts";
import { inUtf8 } from "#core/formats/export/text-output.ts";
import { escapeXml, NOT_XML, XML_DECLARATION } from "#core/formats/export/xml-text.ts";
import { type OutputFile, writeZip } from "#core/formats/export/zip-output.ts";
import type { ExportLanguage, Writer } from "#core/formats/writer.ts";
import { Refusal } from "#core/geodesy/refusal.ts";
import type { Note } from "#core/survey/note.ts";
import { sheetPath, SPREADSHEET, STYLES, workbookParts } from "./write-parts.ts";

const MOST_ROWS = 1_048_576;
const MOST_COLUMNS = 16_384;
const LONGEST_TEXT = 32_767;
const MOST_DIGITS = 15;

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

export const write: Writer = async (request) => {
  const { header = true } = request.layout;
  const { columns, notes } = tableColumns(request);
  if (columns.length > MOST_COLUMNS) throw new Refusal("exportTooLargeForExcel");
  const letters = columns.map((_, i) => columnLetters(i));
  const shortened = new Tally("exportTextShortened");
  const tooLong = new Tally("exportWktTooLong");

  // An inline string is never a formula, whatever it starts with.
  const textCell = (reference: string, text: string, style: number) => {
    if (text.length > LONGEST_TEXT) shortened.add(text);
    const inline = `<is><t${/^\s|\s$/.test(text) ? ' xml:space="preserve"' : ""}>${cellText(text.slice(0, LONGEST_TEXT))}</t></is>`;
    return `<c r="${reference}" s="${style}" t="inlineStr">${inline}</c>`;
  };
  const cell = (reference: string, text: string, type: TableColumn["type"]) => {
    if (text === "") return "";
    // Half a geometry is no geometry.
    if (type === "geometry" && text.length > LONGEST_TEXT) {
      tooLong.add(reference);
      return "";
    }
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
  const files = [
    ...workbookParts(names).map(([path, xml]): OutputFile => [path, inUtf8([xml])]),
    ...names.map((_, i): OutputFile => [`xl/${sheetPath(i)}`, inUtf8(sheet())]),
  ];
  await writeZip(request.sink, files, new Refusal("exportTooLargeForExcel"));
  const split: Note[] = sheets > 1 ? [{ code: "exportSeveralSheets", level: "warning", params: { sheets } }] : [];
  return [...notes, ...split, ...tooLong.notes({ limit: LONGEST_TEXT }), ...shortened.notes({ limit: LONGEST_TEXT })];
};
