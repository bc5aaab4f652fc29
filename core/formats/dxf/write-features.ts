import { isText, kindOf, textFrame } from "#core/formats/export/geometry.ts";
import type { PlotLabel } from "#core/survey/plot.ts";
import type { OutputFeature, OutputLayer } from "#core/formats/writer.ts";
import { lookAt } from "#core/survey/feature-table.ts";
import type { FeatureTable } from "#core/survey/features.ts";
import type { SymbolName } from "#core/survey/symbols.ts";
import { MODEL_SPACE } from "./write-frame.ts";
import { lines, tidy } from "./write-groups.ts";
import type { createHeightLabels } from "./write-height-labels.ts";
import { isDrawnAlready, type LabelSpot, spotsAlong, spotWithin } from "./write-labels.ts";
import type { CadLayer } from "./write-layers.ts";
import { lineworkOf, type StartEntity } from "./write-linework.ts";
import type { createPens } from "./write-pens.ts";
import type { createLabelStacker } from "./write-point-labels.ts";
import { blockNameOf } from "./write-symbols.ts";
import type { createLetterer } from "./write-texts.ts";

/** In millimetres on paper. */
export const PAPER = { text: 2, symbolRadius: 1.25, betweenContourLabels: 150, shortestContour: 10 };
/** From the top. */
const LABEL_LINES = ["name", "height", "code"] as const;

export interface Studio {
  /** One on paper, in the drawing's unit. */
  millimetre: number;
  /** Whether points are marked by blocks, rather than by the way that CAD shows every `POINT`. */
  withBlocks: boolean;
  pens: ReturnType<typeof createPens>;
  letterer: ReturnType<typeof createLetterer>;
  stacker: ReturnType<typeof createLabelStacker>;
  heights: ReturnType<typeof createHeightLabels>;
  nextHandle: () => string;
}

export function symbolAt(table: FeatureTable, row: number): SymbolName | null {
  if (kindOf(table, row) !== "point" || isText(table, row) || isDrawnAlready(table, row)) return null;
  return lookAt(table, row).symbol ?? "cross";
}

export function featureDrawer({ millimetre, withBlocks, pens, letterer, stacker, heights, nextHandle }: Studio) {
  const size = tidy(PAPER.text * millimetre);
  const radius = tidy(PAPER.symbolRadius * millimetre);
  let last = "";
  function entity(type: string, layer: string, pen = "", owner: "model" | "last" = "model"): string {
    const handle = nextHandle();
    if (owner === "model") last = handle;
    return `0\r\n${type}\r\n5\r\n${handle}\r\n330\r\n${owner === "model" ? MODEL_SPACE : last}\r\n100\r\nAcDbEntity\r\n8\r\n${layer}\r\n${pen}`;
  }

  function point({ table, digitsAt }: OutputLayer, feature: OutputFeature, cad: CadLayer, labels: PlotLabel[]): string {
    const { row } = feature;
    const pen = table.looks ? pens.colour(lookAt(table, row), cad.colour) : "";
    const symbol = withBlocks && symbolAt(table, row);
    let text = "";
    for (let first = table.vertexStarts[row]!, at = first; at < table.vertexStarts[row + 1]!; at++) {
      const { east, north, height } = at === first ? feature.digits : digitsAt(at);
      const place = `10\r\n${east}\r\n20\r\n${north}\r\n${height && `30\r\n${height}\r\n`}`;
      text += `${entity("POINT", cad.name, pen)}100\r\nAcDbPoint\r\n${place}`;
      if (symbol) {
        text += entity("INSERT", cad.name, pen) + lines([100, "AcDbBlockReference", 2, blockNameOf(symbol)]);
        text += place + lines([41, radius, 42, radius, 43, radius]);
      }
      const wordsOf = (label: PlotLabel) => (label === "height" ? heights.ofPoint(height) : feature[label]);
      const written = LABEL_LINES.filter((label) => labels.includes(label) && wordsOf(label));
      const { spots, align } = stacker.stack({ north: table.north[at]!, east: table.east[at]! }, written.map(wordsOf));
      for (const [line, label] of written.entries()) {
        const spot = { east: spots[line]!.east.toFixed(3), north: spots[line]!.north.toFixed(3), height };
        text += entity("TEXT", cad.labels[label]!) + letterer.line(wordsOf(label), { at: spot, size, align });
      }
    }
    return text;
  }

  function lettering({ table }: OutputLayer, { row, name, digits }: OutputFeature, cad: CadLayer): string {
    const look = lookAt(table, row);
    const style = { ...look, at: digits, size, ...textFrame(table, row, "grid") };
    const pen = pens.colour(look, cad.colour);
    return letterer.fitsOneLine(name)
      ? entity("TEXT", cad.name, pen) + letterer.line(name, style)
      : entity("MTEXT", cad.name, pen) + letterer.paragraph(name, style);
  }

  function linework(
    layer: OutputLayer,
    { row, name, digits }: OutputFeature,
    cad: CadLayer,
    labels: PlotLabel[],
  ): string {
    const { table } = layer;
    const look = lookAt(table, row);
    const start: StartEntity = (type, pen, owner) => entity(type, cad.name, pen, owner);
    const ownPens = {
      line: pens.line(look, cad.colour),
      fill: pens.fill(look, cad.colour),
      unoutlined: look.unoutlined,
    };
    let text = lineworkOf(layer, row, ownPens, start);

    // `lift` moves a label off its line, in letter heights.
    const label = (kind: PlotLabel, words: string, { north, east, angle }: LabelSpot, lift: number) => {
      const [sin, cos] = [Math.sin((angle * Math.PI) / 180), Math.cos((angle * Math.PI) / 180)];
      const at = {
        east: (east - lift * size * sin).toFixed(3),
        north: (north + lift * size * cos).toFixed(3),
        height: digits.height,
      };
      text +=
        entity("TEXT", cad.labels[kind]!) +
        letterer.line(words, { at, size, angle, align: "centre", baseline: "middle" });
    };
    const isContour = labels.includes("height");
    if (isContour) {
      const spots = spotsAlong(table, row, PAPER.betweenContourLabels * millimetre, PAPER.shortestContour * millimetre);
      for (const spot of spots) label("height", heights.ofContour(digits.height, table), spot, 0.8);
    }
    if (labels.includes("name")) {
      const [spot] = kindOf(table, row) === "area" ? [spotWithin(table, row)] : spotsAlong(table, row, Infinity, 0);
      if (spot) label("name", name, spot, kindOf(table, row) === "area" ? 0 : isContour ? -0.8 : 0.8);
    }
    return text;
  }

  return (layer: OutputLayer, feature: OutputFeature, cad: CadLayer, labels: PlotLabel[]): string => {
    if (isText(layer.table, feature.row)) return lettering(layer, feature, cad);
    return (kindOf(layer.table, feature.row) === "point" ? point : linework)(layer, feature, cad, labels);
  };
}
