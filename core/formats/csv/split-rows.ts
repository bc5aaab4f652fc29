import { READ_LIMITS } from "#core/formats/read-limits.ts";
import { holdsMeasures } from "#core/formats/table/frame.ts";
import type { Row } from "#core/formats/table/rows.ts";
import { Refusal } from "#core/geodesy/refusal.ts";
import { type Dialect, FULL_WIDTH, splitFullWidth, splitPlain, splitQuoted } from "./split-cells.ts";

const FOR_POINTS = { lineLength: READ_LIMITS.lineLength as number, linesInCell: 50, endsAtMeasures: true };
const UNDECODABLE = "\ufffd";

/**
 * Cuts text into rows as it arrives. A general CSV parser will not do: rows need their true line numbers,
 * blanks must be able to divide cells, and a stray quote must cost one line and not the rest of the file.
 */
export class RowSplitter {
  /** Text that awaits the end of its line, or the close of its quote. */
  private held = "";
  private nextLine = 1;

  constructor(
    private readonly dialect: Dialect,
    private readonly limits = FOR_POINTS,
  ) {}

  split(chunk: string, isLast: boolean): Row[] {
    const { delimiter, quote } = this.dialect;
    const text = this.held + chunk;
    // A chunk may end between the two halves of CR LF.
    const danglingReturn = !isLast && text.endsWith("\r");
    const lines = splitLines(danglingReturn ? text.slice(0, -1) : text);
    const complete = isLast ? lines.length : lines.length - 1;
    const hasQuotes = text.includes(quote);
    const fullWidth = FULL_WIDTH[delimiter];
    const hasFullWidth = fullWidth !== undefined && text.includes(fullWidth);

    const rows: Row[] = [];
    let [at, width] = [0, 0];
    while (at < complete) {
      const content = this.withinLimit(lines, at);
      const line = this.nextLine + at;
      if (hasQuotes && content.includes(quote)) {
        const record = this.quotedRecord(lines, at, complete);
        if (record === "unfinished" && !isLast) break;
        if (typeof record === "object") {
          rows.push({ line, cells: record.cells });
          at += record.lineCount;
          continue;
        }
        const cells = splitPlain(content, delimiter);
        rows.push(record === "literal" ? { line, cells } : { line, cells, unclosedQuote: true });
      } else if (content !== "") {
        const cells = splitPlain(content, delimiter, width);
        width = cells.length;
        rows.push({ line, cells: hasFullWidth ? splitFullWidth(cells, fullWidth) : cells });
      }
      at++;
    }
    if (text.includes(UNDECODABLE)) {
      for (const row of rows) if (row.cells.some((cell) => cell.includes(UNDECODABLE))) row.garbled = true;
    }
    if (!isLast) this.withinLimit(lines, complete);
    this.held = lines.slice(at).join("\n") + (danglingReturn ? "\r" : "");
    this.nextLine += at;
    return rows;
  }

  private withinLimit(lines: string[], at: number): string {
    const content = lines[at]!;
    if (content.length <= this.limits.lineLength) return content;
    throw new Refusal("lineTooLong", { limit: this.limits.lineLength }, this.nextLine + at);
  }

  private quotedRecord(lines: string[], start: number, end: number) {
    const { delimiter, quote } = this.dialect;
    for (let lineCount = 1; lineCount <= this.limits.linesInCell; lineCount++) {
      const last = lines[start + lineCount - 1]!;
      const cells = splitQuoted(lineCount === 1 ? last : quote + last, this.dialect);
      if (cells === "broken") return lineCount === 1 ? "literal" : "unclosed";
      if (cells !== "open") {
        if (lineCount === 1) return { cells, lineCount };
        const whole = splitQuoted(lines.slice(start, start + lineCount).join("\n"), this.dialect);
        return typeof whole === "string" ? "unclosed" : { cells: whole, lineCount };
      }
      if (start + lineCount === end) return "unfinished";
      if (!this.limits.endsAtMeasures) continue;

      // A line with coordinates before any quote is the next point, not more of this cell.
      const unquoted = splitPlain(lines[start + lineCount]!.split(quote, 1)[0]!, delimiter);
      if (holdsMeasures({ line: 0, cells: unquoted })) break;
    }
    return "unclosed";
  }
}

/** Old programs end a file with Ctrl-Z, and a controller that loses power leaves zeros. */
function splitLines(text: string): string[] {
  const clean =
    text.includes("\0") || text.includes("\x1a") ? text.replaceAll("\0", " ").replaceAll("\x1a", " ") : text;
  return clean.includes("\r") ? clean.split(/\r\n?|\n/) : clean.split("\n");
}
