import { lineAt } from "#core/formats/vector/text.ts";
import { Refusal } from "#core/geodesy/refusal.ts";

/** A MIF's data, where line ends, commas and brackets only part the words. */
export class Words {
  private readonly pattern = /"(?:[^"\\\n]|\\.|"")*"|[^\s,()]+/g;
  private offset = 0;
  /** The next word, in lower case unless it is quoted. Empty at the end. */
  ahead = "";

  constructor(
    private readonly text: string,
    start: number,
  ) {
    this.pattern.lastIndex = start;
    this.advance();
  }

  get progress(): number {
    return this.offset / this.text.length;
  }

  private advance(): void {
    const found = this.pattern.exec(this.text);
    this.offset = found?.index ?? this.text.length;
    this.ahead = !found ? "" : found[0].startsWith('"') ? found[0] : found[0].toLowerCase();
  }

  /** For the word ahead. */
  refusal(): Refusal {
    const line = lineAt(this.text, this.offset);
    return this.ahead === ""
      ? new Refusal("textCutShort", {}, line)
      : new Refusal("mifUnexpected", { text: this.ahead.slice(0, 40) }, line);
  }

  take(word: string): boolean {
    if (this.ahead !== word) return false;
    this.advance();
    return true;
  }

  hasNumber(): boolean {
    return this.ahead !== "" && Number.isFinite(Number(this.ahead));
  }

  number(): number {
    if (!this.hasNumber()) throw this.refusal();
    const value = Number(this.ahead);
    this.advance();
    return value;
  }

  /** Calls `read` as many times as the next number says. A count that is too great runs into the end of the file. */
  repeat<T>(read: () => T, count = this.number()): T[] {
    const items: T[] = [];
    while (items.length < count) items.push(read());
    return items;
  }

  quoted(): string {
    const word = this.ahead;
    if (!/^".*"$/s.test(word)) throw this.refusal();
    this.advance();
    return word
      .slice(1, -1)
      .replaceAll(/\\(.)|""/g, (all, escaped) =>
        escaped === "n" ? "\n" : escaped === "\\" || escaped === '"' ? escaped : escaped ? all : '"',
      );
  }

  /** The numbers and texts of a clause such as `Pen (1,2,0)`. A text is NaN. */
  values(): number[] {
    const values: number[] = [];
    while (this.hasNumber() || this.ahead.startsWith('"')) {
      values.push(Number(this.ahead));
      this.advance();
    }
    return values;
  }
}
