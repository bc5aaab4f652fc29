import type { VectorFile, VectorLayer } from "#core/formats/vector-reader.ts";
import { Refusal } from "#core/geodesy/refusal.ts";
import type { Note } from "#core/survey/note.ts";
import { AttributeColumns } from "./attribute-columns.ts";
import { BlockSizes } from "./block-sizes.ts";
import { Budget } from "./limits.ts";
import type { Drawing } from "./model.ts";
import { Painter } from "./painter.ts";
import { Pens } from "./pens.ts";
import { Report, someOf } from "./report.ts";
import { Sheet } from "./sheet.ts";

/** By `$INSUNITS`. */
const UNITS: Record<number, VectorLayer["unitHint"]> = {
  1: "inch",
  2: "foot",
  4: "millimetre",
  5: "centimetre",
  6: "metre",
  21: "us-foot",
};

/** Model space as one layer of features. */
export function draw(drawing: Drawing): Omit<VectorFile, "settings"> {
  const [sheet, columns, report, pens] = [new Sheet(), new AttributeColumns(), new Report(), new Pens(drawing)];
  const painter = new Painter({ drawing, sheet, columns, report, budget: new Budget() }, pens);
  const sizes = new BlockSizes(drawing);
  for (const entity of drawing.modelSpace) {
    sizes.admit(entity.figure);
    painter.draw(entity);
  }
  report.paperSpace = drawing.paperSpaceCount();

  if (sheet.count === 0) {
    const list = someOf(
      [report.undrawn, report.shapeless, report.external, report.missing].flatMap((counts) => [...counts.keys()]),
    );
    if (list) throw new Refusal("cadNothingDrawn", { list });
    throw new Refusal(report.paperSpace > 0 ? "cadOnlyPaperSpace" : "cadEmpty");
  }
  const table = sheet.finish();
  const used = new Set(table.looks?.list.map(({ group }) => group));
  const hiddenGroups = pens.hiddenGroups().filter((group) => used.has(group));
  const notes: Note[] = [...report.notes(), ...sheet.zeroHeights.settle(table), ...columns.addTo(table)];
  if (hiddenGroups.length > 0)
    notes.push({ code: "cadHiddenLayers", level: "info", params: { list: someOf(hiddenGroups) } });
  return { layers: [{ table, unitHint: UNITS[drawing.units], hiddenGroups }], skipped: report.skipped, notes };
}
