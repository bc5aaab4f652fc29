import { ERRORS } from "#core/contract/errors.ts";
import { WGS84 } from "#core/geodesy/known-systems.ts";
import type { ImportReview } from "#core/survey/import-review.ts";
import type { Harness } from "#machines/harness.ts";
import { importMachine } from "./import-machine.ts";

const certain: ImportReview = {
  settings: { format: "csv", delimiter: ",", columns: ["name", "latitude", "longitude"] },
  head: { header: null, rows: [{ line: 1, cells: ["P1", "30.5", "114.3"] }], sheets: [] },
  coordinates: "geographic",
  placement: { system: WGS84, origin: "assumed" },
  report: { kept: 1, skipped: 0, notes: [] },
  partial: false,
  questions: [],
  fixes: [],
  refusal: null,
  bounds: [114.3, 30.5, 114.3, 30.5],
  sample: [[114.3, 30.5]],
};
const note = { code: "sample", level: "warning" } as const;

export const importHarness: Harness = {
  machine: importMachine,
  input: { settings: {} },
  events: [
    { type: "set", settings: { delimiter: ";" } },
    { type: "useSystem", system: WGS84 },
    { type: "applyFix", index: 0 },
  ],
  ports: {
    review: {
      output: certain,
      otherOutputs: {
        landsBadly: {
          ...certain,
          questions: [note],
          fixes: [{ note, settings: { columns: ["name", "longitude", "latitude"] }, system: WGS84 }],
        },
        unplaced: { ...certain, placement: null, questions: [note] },
        refused: { ...certain, refusal: note },
      },
    },
    run: { output: { id: "import-1" }, errors: { importBusy: { ...ERRORS.importBusy, message: "It is being read." } } },
  },
};
