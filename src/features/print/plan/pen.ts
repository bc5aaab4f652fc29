import type { Font } from "fontkit";
import PDFDocument from "pdfkit";
import type { Stroke } from "#core/survey/symbols.ts";
import { Fonts, type ReadFont } from "./fonts.ts";
import { type Box, cornersOf, type XY } from "./layout.ts";

const POINTS_PER_MM = 72 / 25.4;
const BATCH = 2000;
export const INK = "#000000";

export interface Ink {
  /** `#rrggbb`, with or without two more digits of opacity. Left out, there is no outline. */
  stroke?: string;
  fill?: string;
  width?: number;
  dashes?: number[];
}

export interface Lettering {
  /** The font's, in millimetres. */
  size: number;
  colour?: string;
  /** The part of its width that lies before its position: 0.5 centres it. */
  anchor?: number;
  /** Radians, anticlockwise. */
  angle?: number;
  stretch?: number;
}

const digits = (value: number) => Math.round(value * 1000) / 1000;
const opacityOf = (colour: string) => (colour.length > 7 ? Number.parseInt(colour.slice(7), 16) / 255 : 1);

/** One page of a PDF, in millimetres from its top left corner. */
export class Pen {
  readonly fonts: Fonts;
  private readonly pdf: PDFKit.PDFDocument;
  /** Paths are handed over in batches, since each call costs far more than its bytes. */
  private readonly batch: string[] = [];
  private readonly chunks: Uint8Array<ArrayBuffer>[] = [];
  /** What the page's state is known to be, so that a run of like features sets it once. */
  private state: Record<string, unknown> = {};

  constructor([width, height]: XY, about: { title: string; author: string; language: string }, readFont: ReadFont) {
    this.fonts = new Fonts(readFont);
    this.pdf = new PDFDocument({
      size: [width * POINTS_PER_MM, height * POINTS_PER_MM],
      margin: 0,
      // No standard font: those are not embedded.
      font: "",
      pdfVersion: "1.7",
      lang: about.language,
      displayTitle: true,
      info: { Title: about.title, Author: about.author, Creator: "Cloud Survey" },
    });
    this.document.on("data", (chunk: Uint8Array<ArrayBuffer>) => this.chunks.push(chunk));
    // Viewers shrink a page to the printer's margins unless told not to. PDFKit has no option for this.
    const { _root } = this.document as unknown as { _root: { data: { ViewerPreferences: { data: object } } } };
    Object.assign(_root.data.ViewerPreferences.data, { PrintScaling: "None" });
    this.document.scale(POINTS_PER_MM).lineJoin("round").lineCap("round");
  }

  private flush(): void {
    if (this.batch.length > 0) this.pdf.addContent(this.batch.splice(0).join("\n"));
  }

  private get document(): PDFKit.PDFDocument {
    this.flush();
    return this.pdf;
  }

  private set(name: string, value: unknown, apply: () => void): void {
    if (this.state[name] !== value) apply();
    this.state[name] = value;
  }

  private take({ stroke, fill, width = 0.18, dashes = [] }: Ink): string {
    if (fill) this.set("fill", fill, () => this.document.fillColor(fill.slice(0, 7), opacityOf(fill)));
    if (!stroke) return "f*";
    const pattern = dashes.map(digits).join(" ");
    this.set("stroke", stroke, () => this.document.strokeColor(stroke.slice(0, 7), opacityOf(stroke)));
    this.set("width", width, () => this.document.lineWidth(width));
    this.set("dashes", pattern, () => this.document.addContent(`[${pattern}] 0 d`));
    return fill ? "B*" : "S";
  }

  /** Where paths are filled, one within another is a hole. */
  paths(paths: XY[][], ink: Ink): void {
    let steps = "";
    for (const path of paths) {
      for (let i = 0; i < path.length; i++) steps += `${digits(path[i]![0])} ${digits(path[i]![1])} ${i ? "l" : "m"}\n`;
    }
    if (!steps) return;
    const painted = steps + this.take(ink);
    if (this.batch.push(painted) >= BATCH) this.flush();
  }

  box(box: Box, ink: Ink): void {
    const corners = cornersOf(box);
    this.paths([[...corners, corners[0]!]], ink);
  }

  /** A line of no length, which a round pen draws as a disc in a tenth of a circle's bytes. */
  dot(at: XY, diameter: number, colour: string): void {
    this.paths([[at, at]], { stroke: colour, width: diameter });
  }

  symbol(strokes: readonly Stroke[], [x, y]: XY, reach: number, colour: string): void {
    const place = ([east, north]: XY): XY => [x + east * reach, y - north * reach];
    for (const stroke of strokes) {
      if ("path" in stroke) this.paths([stroke.path.map(place)], { stroke: colour, fill: stroke.filled && colour });
      else if (stroke.filled) this.dot(place(stroke.centre), 2 * stroke.radius * reach, colour);
      else {
        const paint = this.take({ stroke: colour });
        this.document.circle(...place(stroke.centre), stroke.radius * reach).addContent(paint);
      }
    }
  }

  /** Corners run anticlockwise from the picture's bottom left. False when it is no PNG or JPEG. */
  picture(address: string, [bottomLeft, , topRight, topLeft]: XY[], opacity: number): boolean {
    if (!/^data:image\/(png|jpeg);base64,/.test(address) || !bottomLeft || !topRight || !topLeft) return false;
    const side = (to: XY): XY => [to[0] - topLeft[0], to[1] - topLeft[1]];
    return this.within(null, () => {
      this.document.fillOpacity(opacity).transform(...side(topRight), ...side(bottomLeft), ...topLeft);
      try {
        this.document.image(address, 0, 0, {
          width: 1,
          height: 1,
          ignoreOrientation: true,
        } as PDFKit.Mixins.ImageOption);
        return true;
      } catch {
        return false;
      }
    });
  }

  /** What `draw` draws is cut to the box, and what it sets is forgotten. */
  within<Result>(box: Box | null, draw: () => Result): Result {
    const before = { ...this.state };
    this.document.save();
    if (box) this.document.polygon(...cornersOf(box)).clip();
    const result = draw();
    this.document.restore();
    this.state = before;
    return result;
  }

  private use(font: Font, size: number): PDFKit.PDFDocument {
    return this.document.font(font as unknown as Buffer).fontSize(size);
  }

  widthOf(line: string, size: number): number {
    return this.fonts.runsOf(line).reduce((sum, { font, text }) => sum + this.use(font, size).widthOfString(text), 0);
  }

  /** One line, with its baseline at `at`. */
  text(line: string, at: XY, { size, colour = INK, anchor = 0, angle = 0, stretch = 1 }: Lettering): void {
    this.take({ fill: colour });
    const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
    this.document.save().transform(cos * stretch, -sin * stretch, sin, cos, ...at);
    let x = anchor && -anchor * this.widthOf(line, size);
    for (const { font, text } of this.fonts.runsOf(line)) {
      x += this.use(font, size).text(text, x, 0, { lineBreak: false, baseline: "alphabetic" }).widthOfString(text);
    }
    this.document.restore();
  }

  async finish(): Promise<Blob> {
    await new Promise((resolve, reject) => this.document.on("end", resolve).on("error", reject).end());
    return new Blob(this.chunks, { type: "application/pdf" });
  }
}
