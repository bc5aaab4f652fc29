import { tableColumns } from "#core/formats/export/table-columns.ts";
import { encodingNamed, writeEncoded } from "#core/formats/export/text-output.ts";
import type { Writer } from "#core/formats/writer.ts";

/** Text that already hides behind apostrophes gets one more, so that reading it back takes off only ours. */
const RUNS_AS_FORMULA = /^'*[=+\-@\t\r]/;
const NEGATIVE_NUMBER = /^-(\d+([.,]\d*)?|[.,]\d+)(e[+-]?\d+)?$/i;

/** Any usual delimiter, since a spreadsheet splits by its own locale's and would then run what follows it. */
const NEEDS_QUOTES = /[",;|\t\r\n，；]|^\s|\s$/;

export const write: Writer = async (request) => {
  const { decimalMark = ".", delimiter = decimalMark === "," ? ";" : ",", header = true } = request.layout;
  const encoding = encodingNamed(request, request.layout.encoding ?? "utf-8");
  const { columns, notes } = tableColumns(request);

  // Between blanks, an empty cell would vanish and move the columns after it.
  const blankNeedsQuotes = (cell: string) => delimiter === " " && /^$|\s/.test(cell);
  const textCell = (text: string) => {
    const inert = RUNS_AS_FORMULA.test(text) && !NEGATIVE_NUMBER.test(text) ? `'${text}` : text;
    return NEEDS_QUOTES.test(inert) || blankNeedsQuotes(inert) ? `"${inert.replaceAll('"', '""')}"` : inert;
  };
  const numberCell = (digits: string) => {
    const marked = decimalMark === "." ? digits : digits.replace(".", decimalMark);
    return marked.includes(delimiter) || blankNeedsQuotes(marked) ? `"${marked}"` : marked;
  };

  function* lines() {
    // Excel takes a file without a byte order mark for the local code page.
    if (encoding.startsWith("utf-")) yield "\ufeff";
    if (header) yield `${columns.map(({ heading }) => textCell(heading)).join(delimiter)}\r\n`;
    for (const layer of request.layers) {
      for (const point of layer.features) {
        const cells = columns.map((column) =>
          (column.type === "number" ? numberCell : textCell)(column.cell(point, layer)),
        );
        yield `${cells.join(delimiter)}\r\n`;
      }
    }
  }
  return [...notes, ...(await writeEncoded(request, lines(), encoding))];
};
