import type { Format } from "#core/formats/format.ts";

/** It has no extension of its own: a CSV or a workbook is known for one by its headings. */
export const roadTable: Format = {
  id: "road-table",
  name: "JD / PI",
  extensions: [],
  mediaType: "text/csv",
  systems: "any",
  takesLayout: false,
  northFirst: true,
  loadVectorReader: async () => (await import("./read.ts")).read,
};
