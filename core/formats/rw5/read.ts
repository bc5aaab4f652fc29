import { listOfCounts } from "#core/formats/instruments/fields.ts";
import { JobLayers } from "#core/formats/instruments/layers.ts";
import { linesOf } from "#core/formats/instruments/lines.ts";
import type { VectorReader } from "#core/formats/vector-reader.ts";
import { textOf } from "#core/formats/vector/text.ts";
import { UNIT_MARKS } from "#core/geodesy/units.ts";
import { Job } from "./job.ts";

/** The stored and GNSS points of a Carlson SurvCE or SurvPC job. Stations make a layer of their own. */
export const read: VectorReader = async ({ sources: [source], settings }) => {
  const { text, encoding, notes } = await textOf(source, settings.encoding);
  const sorted = new JobLayers(settings.gnssPositions);
  const job = new Job(sorted);
  const lines = [...linesOf(text)];
  const unended = /[\r\n]$/.test(text) ? undefined : lines.at(-1)?.[1];
  for (const [content, line] of lines) job.add(content, line, line === unended);
  job.closeShot();

  const { unit, projection, unread } = job;
  if (sorted.hasGrid) {
    if (unit) notes.push({ code: "jobUnit", level: "info", params: { unit: UNIT_MARKS[unit] } });
    else notes.push({ code: "jobUnitUnknown", level: "warning" });
    if (projection) notes.push({ code: "jobNamesSystem", level: "info", params: { name: projection } });
  }
  const { layers, notes: layerNotes } = sorted.finish(source, { gridUnit: unit });
  const report = job.tallies.report([...notes, ...layerNotes]);
  if (unread.size > 0)
    report.notes.push({ code: "recordsUnread", level: "info", params: { list: listOfCounts(unread) } });
  return { settings: { encoding }, layers, ...report };
};
