import { type Look, TEXT_ALIGNS } from "#core/survey/look.ts";
import type { Paragraph, Text, Vec } from "./model.ts";
import {
  cross,
  type Frame,
  heading,
  leftOf,
  lengthOf,
  placed,
  planeOf,
  scaled,
  turned,
  unit,
  within,
} from "./space.ts";
import { plainLine, plainParagraph, wrapped } from "./text-codes.ts";

/** A text as the map shows it, in world coordinates. */
export interface Lettering {
  text: string;
  at: Vec;
  /** One letter's height, square to the line. */
  up: Vec;
  look: Pick<Look, "align" | "baseline" | "widthFactor">;
  colourIndex?: number;
}

/** `along` and `up` are each one letter's height long before any stretching. `column` indexes `TEXT_ALIGNS`. */
function lettering(text: string, at: Vec, along: Vec, up: Vec, column: number, baseline: Look["baseline"]): Lettering {
  const length = Math.hypot(along[0], along[1]);
  const height = (along[0] * up[1] - along[1] * up[0]) / length;
  // Letters are never drawn mirrored: such a text covers the same place, and reads forwards.
  const align = TEXT_ALIGNS[height < 0 ? 2 - column : column];
  const widthFactor = Math.min(Math.max(Math.round((100 * length) / Math.abs(height)) / 100, 0.01), 100);
  const look: Lettering["look"] = {};
  if (align && align !== "left") look.align = align;
  if (baseline && baseline !== "bottom") look.baseline = baseline;
  if (widthFactor !== 1 && widthFactor > 0) look.widthFactor = widthFactor;
  // A text that stands on edge has no size in plan, and is laid flat.
  const isOnEdge = !(Math.abs(height) > 1e-6 * lengthOf(up));
  if (isOnEdge) delete look.widthFactor;
  return { text, at, up: isOnEdge ? [0, lengthOf(up), 0] : scaled(leftOf(along), height / length), look };
}

const [ALIGNED, MIDDLE, FITTED] = [3, 4, 5];

export function letterLine(text: Text, outer: Frame): Lettering {
  const frame = within(outer, planeOf(text.normal));
  const { at, alignedAt, height, mirror } = text;
  // Without its second point a text lies where CAD last put its left end.
  const [horizontal, vertical] = alignedAt ? [text.horizontal, text.vertical] : [0, 0];
  const spans = alignedAt && (horizontal === ALIGNED || horizontal === FITTED);
  const direction = heading(spans ? Math.atan2(alignedAt[1] - at[1], alignedAt[0] - at[0]) : text.rotation);
  const isAligned = alignedAt && !spans && horizontal + vertical > 0;
  return lettering(
    plainLine(text.value),
    placed(frame, isAligned ? [alignedAt[0], alignedAt[1], alignedAt[2] || at[2]] : at),
    turned(frame, scaled(direction, height * (text.widthFactor || 1) * (mirror & 2 ? -1 : 1))),
    turned(frame, scaled(leftOf(direction), mirror & 4 ? -height : height)),
    horizontal === MIDDLE ? 1 : spans ? 0 : horizontal,
    horizontal === MIDDLE || vertical === 2 ? "middle" : vertical === 3 ? "top" : "bottom",
  );
}

export function letterParagraph(paragraph: Paragraph, frame: Frame): Lettering {
  const { text, height, widthFactor, colourIndex } = plainParagraph(
    paragraph.value,
    paragraph.height,
    paragraph.widthFactor || 1,
  );
  const plane = planeOf(paragraph.normal);
  const direction = lengthOf(paragraph.direction) > 0 ? unit(paragraph.direction) : plane.x;
  const place = paragraph.attachment >= 1 && paragraph.attachment <= 9 ? paragraph.attachment - 1 : 0;
  const laid = lettering(
    wrapped(text, paragraph.width / (height * widthFactor)).replaceAll("\u00a0", " "),
    placed(frame, paragraph.at),
    turned(frame, scaled(direction, height * widthFactor)),
    turned(frame, scaled(cross(plane.z, direction), height)),
    place % 3,
    place < 3 ? "top" : place < 6 ? "middle" : "bottom",
  );
  return { ...laid, colourIndex };
}
