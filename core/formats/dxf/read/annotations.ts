import { joinArrays } from "#core/survey/join-arrays.ts";
import { callout, leader, picture } from "./drawing/compose.ts";
import type { Figure, Paragraph, Text } from "./drawing/model.ts";
import { heading, ORIGIN, planeOf, plus, turned, UP, WORLD } from "./drawing/space.ts";
import type { Records } from "./records.ts";
import type { Tables } from "./tables.ts";

/** AutoCAD's, in a metric drawing. */
const DEFAULT_TEXT_HEIGHT = 2.5;

const styleOf = (records: Records, { textStyles }: Tables) =>
  textStyles.get(records.name(7).toUpperCase() || "STANDARD");
const heightOf = (records: Records, tables: Tables) =>
  Math.abs(records.number(40)) || styleOf(records, tables)?.height || DEFAULT_TEXT_HEIGHT;

export const readText = (records: Records, tables: Tables): Text => ({
  kind: "text",
  normal: records.vec(210, UP),
  value: records.text(1),
  at: records.vec(10),
  alignedAt: records.has(11) ? records.vec(11) : undefined,
  height: heightOf(records, tables),
  rotation: records.angle(50),
  widthFactor: records.number(41, 1),
  mirror: records.number(71),
  horizontal: records.number(72),
  vertical: records.number(records.type === "TEXT" ? 73 : 74),
});

export function readParagraph(records: Records, tables: Tables): Paragraph {
  const normal = records.vec(210, UP);
  // A long text comes in pieces, which may part the bytes of one character.
  const pieces = [...records.findAll(3), ...records.findAll(1).slice(0, 1)].map((index) => records.bytesAt(index));
  return {
    kind: "paragraph",
    normal,
    value: records.decoder.decode(joinArrays<Uint8Array>(Uint8Array, pieces)),
    at: records.vec(10),
    direction: records.vec(11, turned(planeOf(normal), heading(records.angle(50)))),
    height: heightOf(records, tables),
    widthFactor: styleOf(records, tables)?.widthFactor,
    width: records.number(41),
    attachment: records.number(71, 1),
  };
}

/** An attribute of several lines embeds an MTEXT. */
export function readAttribute(records: Records, tables: Tables): Text | Paragraph {
  if (records.to === records.count) return readText(records, tables);
  const paragraph = records.inside(records.to, records.count, () => readParagraph(records, tables));
  return paragraph.value ? paragraph : readText(records, tables);
}

export function readLeader(records: Records, { arrows }: Tables): Figure {
  const style = arrows.get(records.name(3).toUpperCase()) ?? { size: 0.18, scale: 1 };
  // A leader overrides its style by pairs of a variable's code and its value.
  const overridden = (code: number) =>
    records.extended("ACAD", () => {
      const at = records.findAll(1040).find((i) => records.codes[i - 1] === 1070 && records.numberAt(i - 1) === code);
      return at && records.numberAt(at);
    });
  const size = (overridden(41) ?? style.size) * ((overridden(40) ?? style.scale) || 1);
  return {
    kind: "several",
    figures: leader(records.vecs(10), records.number(71, 1) && size, records.number(72) === 1),
  };
}

function readContent(records: Records, { blockNames }: Tables): Figure[] {
  if (records.number(290)) {
    const text: Paragraph = {
      kind: "paragraph",
      normal: records.vec(11, UP),
      value: records.text(304),
      at: records.vec(12),
      direction: records.vec(13, WORLD.x),
      height: records.number(41) || DEFAULT_TEXT_HEIGHT,
      width: records.number(43),
      attachment: records.number(171, 1),
    };
    return [text];
  }
  const block = blockNames.get(records.name(341));
  return block ? [picture(block, records.vec(15), UP, records.number(46), records.vec(16, [1, 1, 1]))] : [];
}

/** Its context runs from 300 to 301, and holds the content and then the roots (302), which hold their lines (304). */
export function readMultileader(records: Records, tables: Tables): Figure | null {
  const [start, end] = [records.find(300), records.find(301)];
  if (start < 0 || end < start) return null;
  const [lineKind, hasDogleg] = records.inside(end, records.to, () => [records.number(170, 1), records.number(291, 1)]);
  return records.inside(start, end, () => {
    const starts = records.findAll(302);
    const roots = records.runs(starts, () => {
      const landing = records.vec(10);
      const lines = records.runs(records.findAll(304), () => records.vecs(10));
      return { lines, landing, end: plus(landing, records.vec(11, ORIGIN), hasDogleg && records.number(40)) };
    });
    const content = records.inside(start, starts[0] ?? end, () => readContent(records, tables));
    return callout({ roots, lineKind, arrowSize: records.number(140), content });
  });
}
