import { create, type Font } from "fontkit";
import { FONT_FILES, type FontFile } from "./font-files.ts";

export type ReadFont = (file: FontFile) => Promise<Uint8Array>;

/** Of Noto Sans, as a part of its size. CAD gives a text's size by its capitals. */
export const CAPITAL_HEIGHT = 0.714;
const UNKNOWN = "□";
/** Drawings write a diameter with any of these. */
const STAND_INS: Record<string, string> = { "⌀": "Ø", "∅": "Ø", "\t": " " };

/** The bundled fonts that a plan needs, with the first that has each character. */
export class Fonts {
  /** Characters that no font has. They print as a box. */
  readonly missing = new Set<string>();
  private readonly fontOf = new Map<string, Font>();
  private readonly opened = new Map<FontFile, Promise<Font>>();
  private readonly read: ReadFont;

  constructor(read: ReadFont) {
    this.read = read;
  }

  async load(texts: Iterable<string>): Promise<void> {
    const characters = new Set(`${UNKNOWN} …0123456789-.`);
    for (const text of texts) for (const character of tidy(text)) characters.add(character);
    await Promise.all([...characters].map((character) => this.find(character)));
  }

  private async find(character: string): Promise<void> {
    const codePoint = character.codePointAt(0)!;
    for (const file of FONT_FILES.filter((each) => each.covers(codePoint))) {
      if (!this.opened.has(file))
        this.opened.set(
          file,
          this.read(file).then((bytes) => create(bytes as Buffer) as Font),
        );
      const font = await this.opened.get(file)!;
      if (font.hasGlyphForCodePoint(codePoint)) return void this.fontOf.set(character, font);
    }
    this.missing.add(character);
  }

  /** One line of loaded text, cut wherever the font changes. */
  runsOf(line: string): { font: Font; text: string }[] {
    const runs: { font: Font; text: string }[] = [];
    for (const written of tidy(line)) {
      const text = this.fontOf.has(written) ? written : UNKNOWN;
      const [font, last] = [this.fontOf.get(text)!, runs.at(-1)];
      if (last?.font === font) last.text += text;
      else runs.push({ font, text });
    }
    return runs;
  }
}

const tidy = (text: string) =>
  text
    .normalize()
    .replaceAll(/[⌀∅\t]/g, (character) => STAND_INS[character]!)
    .replaceAll(/[\p{Cc}\p{Cf}]/gu, "");
