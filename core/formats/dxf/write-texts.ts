import { Tally } from "#core/formats/export/tally.ts";
import type { Digits } from "#core/formats/writer.ts";
import { type Look, TEXT_ALIGNS } from "#core/survey/look.ts";
import { lines } from "./write-groups.ts";

/** Of a single-line text. */
const LONGEST_LINE = 255;
/** A piece of an `MTEXT` has at most 250 bytes, and must not end within an escape. */
const PIECE = /(?:\\U\+\w{4}|\\.|\^ |%%%|[^]){1,35}/gu;
const VERTICAL = { bottom: 0, middle: 2, top: 3 };
const ATTACHMENT_ROWS = { top: 1, middle: 4, bottom: 7 };

export interface Lettering extends Pick<Look, "align" | "baseline" | "widthFactor"> {
  at: Digits;
  size: number;
  /** Degrees anticlockwise from east. */
  angle?: number;
}

/** In a DXF text `%%d` is a degree sign and `^J` a line feed. */
const withoutCodes = (text: string) => text.replace(/%{2,}/g, (run) => "%%%".repeat(run.length)).replaceAll("^", "^ ");

const place = ({ east, north, height }: Digits, code: number) =>
  `1${code}\r\n${east}\r\n2${code}\r\n${north}\r\n${height && `3${code}\r\n${height}\r\n`}`;

/** What follows the common groups of a `TEXT` and of an `MTEXT`, and the notes on what they could not hold. */
export function createLetterer() {
  const joined = new Tally("exportControlCharacters");
  const shortened = new Tally("exportTextShortened");
  const withoutControls = (text: string, controls: RegExp) => {
    const plain = text.replace(controls, " ");
    if (plain !== text) joined.add(plain);
    return plain;
  };

  return {
    notes: () => [...joined.notes(), ...shortened.notes({ limit: LONGEST_LINE })],
    fitsOneLine: (text: string) => text.length <= LONGEST_LINE && !text.includes("\n"),

    line(text: string, { at, size, angle, align = "left", baseline = "bottom", widthFactor }: Lettering): string {
      const plain = withoutControls(text, /\p{Cc}+/gu);
      if (plain.length > LONGEST_LINE) shortened.add(plain);
      // `\U+4E2D` would be a character.
      const literal = withoutCodes(plain.slice(0, LONGEST_LINE).replace(/\\(?=[UM]\+)/gi, "\\U+005C"));
      const aligned = align !== "left" || baseline !== "bottom";
      return (
        `100\r\nAcDbText\r\n${place(at, 0)}40\r\n${size}\r\n1\r\n${literal}\r\n` +
        (angle ? `50\r\n${angle}\r\n` : "") +
        (widthFactor ? `41\r\n${widthFactor}\r\n` : "") +
        (aligned ? `72\r\n${TEXT_ALIGNS.indexOf(align)}\r\n${place(at, 1)}` : "") +
        `100\r\nAcDbText\r\n${aligned ? `73\r\n${VERTICAL[baseline]}\r\n` : ""}`
      );
    },

    paragraph(
      text: string,
      { at, size, angle = 0, align = "left", baseline = "bottom", widthFactor }: Lettering,
    ): string {
      const plain = withoutControls(text.replace(/\r\n/g, "\n"), /[^\P{Cc}\n]+/gu);
      const escaped = withoutCodes(plain.replace(/[\\{}]/g, "\\$&")).replaceAll("\n", "\\P");
      const pieces = `${widthFactor ? `\\W${widthFactor};` : ""}${escaped}`.match(PIECE) ?? [""];
      const radians = (angle * Math.PI) / 180;
      return (
        `100\r\nAcDbMText\r\n${place(at, 0)}` +
        lines([40, size, 41, 0, 71, ATTACHMENT_ROWS[baseline] + TEXT_ALIGNS.indexOf(align), 72, 1]) +
        lines(pieces.flatMap((piece, i) => [i === pieces.length - 1 ? 1 : 3, piece])) +
        lines([11, Math.cos(radians).toFixed(9), 21, Math.sin(radians).toFixed(9), 31, 0])
      );
    },
  };
}
