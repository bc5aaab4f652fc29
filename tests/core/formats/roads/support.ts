import { readImport } from "#core/formats/import-files.ts";
import { sourceOf } from "#tests/core/formats/read/support.ts";

/** With the codes of all that the review says, and the first road. */
export async function readFile(name: string, content, { settings = {}, encoding = "utf8", ...request } = {}) {
  const { review, layers } = await readImport({
    sources: [sourceOf(content, { name, encoding })],
    settings,
    ...request,
  });
  const said = [...review.questions, ...review.report.notes, review.refusal ?? []].flat();
  return {
    review,
    layers,
    said,
    codes: said.map(({ code }) => code),
    road: layers.find(({ kind }) => kind === "road")?.model.road,
  };
}
