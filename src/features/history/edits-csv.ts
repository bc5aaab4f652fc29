import Papa from "papaparse";
import { EXACT } from "#core/survey/features.ts";
import { shownFeatures } from "#core/survey/editing/stored-form.ts";
import { valueOf } from "#core/survey/editing/merge.ts";
import { writtenDigits } from "#core/survey/digits.ts";
import type { WaitingEdit } from "#machines/outbox/waiting-edit.ts";
import { AXES } from "#src/ui/coordinates.ts";

/** What a spreadsheet would run. A number may begin with its sign. */
const FORMULA = /^(?![+-]?[\d.]+$)[=+\-@\t\r]/;

/** One layer's edits, a vertex to a row, as a file that can be imported. A deleted feature is given as it was. */
export function csvOfEdits(edits: WaitingEdit[]): string {
  const rows = edits.flatMap(({ layer, changes, clashes }) => {
    const revisions = [...changes, ...clashes].filter(({ before, feature }) => feature ?? before);
    const shown = shownFeatures(
      revisions.map(({ before, feature }) => (feature ?? before)!),
      layer,
    );
    return revisions.map(({ before, feature }, at) => ({
      change: !feature ? "deleted" : before ? "changed" : "added",
      ...shown[at]!,
    }));
  });
  const columns = [...new Set(rows.flatMap(({ attributes }) => Object.keys(attributes)))];
  const axes = edits[0]!.layer.geographic ? ["latitude", "longitude", "height"] : AXES;
  const data = rows.flatMap((row) =>
    row.vertices.map((vertex) => {
      const digits = AXES.map((axis, at) => {
        const [value, places] = [vertex[axis], vertex.decimals![at]!];
        return value !== null && places >= EXACT ? String(value) : writtenDigits(value ?? NaN, places, 0);
      });
      return [
        row.name,
        ...digits,
        row.code,
        row.change,
        row.id,
        row.shape,
        vertex.join,
        ...columns.map((name) => valueOf(row, name)),
      ];
    }),
  );
  const fields = ["name", ...axes, "code", "change", "feature", "shape", "join", ...columns];
  return `\uFEFF${Papa.unparse({ fields, data }, { escapeFormulae: FORMULA })}\r\n`;
}
