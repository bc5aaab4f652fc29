import type { Paper } from "#core/survey/paper.ts";
import type { PlanReport } from "#machines/print/print-machine.ts";
import { drawLayer, type PlanLayer, type Sheet } from "./features.ts";
import type { ReadFont } from "./fonts.ts";
import { drawGrid, drawGridValues, gridLines } from "./grid.ts";
import { drawLabels } from "./labels.ts";
import { layoutOf } from "./layout.ts";
import { drawLegend } from "./legend.ts";
import { type Bearings, drawBearings, drawTitleBlock, type TitleBlock } from "./panels.ts";
import { INK, Pen } from "./pen.ts";
import { type Placing, projectionOf } from "./placing.ts";
import { Room } from "./room.ts";
import { drawText } from "./texts.ts";

/** Everything that the sheet says, already in its language. */
export interface PlanWords {
  language: string;
  block: TitleBlock;
  bearings: Bearings;
  legend: string;
  axes: { north: string; east: string };
  /** A note for a sheet that lacks some labels. */
  crowded: string;
}

export interface PlanOrder<Layer = PlanLayer> {
  paper: Paper;
  placing: Placing;
  grid: boolean;
  /** The lowest first. */
  layers: Layer[];
  /** A JPEG's data address, which fills the map under everything else. */
  backdrop?: string;
  words: PlanWords;
}

export async function drawPlan(order: PlanOrder, readFont: ReadFont): Promise<{ file: Blob; report: PlanReport }> {
  const { paper, placing, layers, words } = order;
  const layout = layoutOf(paper);
  const { map: box } = layout;
  const pen = new Pen(
    layout.size,
    { title: words.block.title, author: words.block.drawnBy[1], language: words.language },
    readFont,
  );
  const projection = projectionOf(placing, box);
  const tally = { features: 0, picturesLeftOut: 0 };
  const sheet: Sheet = {
    pen,
    box,
    placing,
    projection,
    room: new Room(box),
    linework: new Room(box),
    texts: [],
    tally,
  };
  const lines = order.grid ? gridLines(projection, box) : [];

  const drawn = pen.within(box, () => {
    if (order.backdrop)
      pen.picture(
        order.backdrop,
        [
          [box[0], box[3]],
          [box[2], box[3]],
          [box[2], box[1]],
          [box[0], box[1]],
        ],
        1,
      );
    drawGrid(pen, lines);
    return layers.map((layer) => ({ legendOf: layer.legendOf, ...drawLayer(sheet, layer) }));
  });
  // The top layer heads the legend, and its labels have the first choice of place.
  drawn.reverse();
  const legend = drawn.flatMap(({ legendOf, samples }) =>
    legendOf(samples).map((row, i) => ({ ...row, heads: i === 0 })),
  );
  const labels = drawn.flatMap((layer) => layer.labels);
  const written = [sheet.texts, labels, legend].flatMap((list) => list.map(({ text }) => text));
  await pen.fonts.load([...written, JSON.stringify(words), "Aa+"]);

  const labelsLeftOut = pen.within(box, () => {
    for (const text of sheet.texts) drawText(pen, text, sheet.room);
    return drawLabels(pen, labels, sheet.room, sheet.linework);
  });
  const notes = [...words.bearings.notes, ...(labelsLeftOut > 0 ? [words.crowded] : [])];
  drawGridValues(pen, lines, box, words.axes);
  drawLegend(pen, words.legend, legend, layout.legend);
  drawBearings(pen, { ...words.bearings, notes }, placing.rotation, projection.perUnit, layout.bearings);
  drawTitleBlock(pen, words.block, layout.title);
  for (const panel of [box, layout.legend, layout.bearings, layout.title]) pen.box(panel, { stroke: INK, width: 0.25 });
  pen.box(layout.border, { stroke: INK, width: 0.6 });

  return { file: await pen.finish(), report: { ...tally, labelsLeftOut, missing: [...pen.fonts.missing].join("") } };
}
