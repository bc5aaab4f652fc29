import { JobLayers } from "#core/formats/instruments/layers.ts";
import type { VectorReader } from "#core/formats/vector-reader.ts";
import { Tallies } from "#core/formats/vector/tallies.ts";
import { childOf, type Element, readXml, textIn } from "#core/formats/vector/xml.ts";
import { FieldBook, type Observed, pointOf } from "./field-book.ts";
import { sortPoints } from "./points.ts";
import { JobSystem } from "./system.ts";

const FIGURES = /^(?:Line|Arc|Polyline)Record$/;

/** The points of a Trimble Access or Survey Controller job. */
export const read: VectorReader = async ({ sources: [source], settings, onProgress }) => {
  const [book, reduced, tallies] = [new FieldBook(), [] as Observed[], new Tallies()];
  const system = new JobSystem(source.name);
  let environment: Element | undefined;
  function onClose(element: Element): boolean {
    const within = element.parent?.name;
    system.see(element);
    if (element.name === "Environment") environment = element;
    if (within === "Reductions" && element.name === "Point") reduced.push(pointOf(element));
    if (within === "FieldBook" && FIGURES.test(element.name) && textIn(element, "Deleted") !== "true")
      tallies.add("jobFiguresUnread", "skipped", element.line);
    if (within === "FieldBook") book.add(element);
    return within === "FieldBook" || within === "Reductions";
  }
  const request = { source, encoding: settings.encoding, format: "JobXML", roots: ["JOBFile"], onClose, onProgress };
  const { encoding, notes } = await readXml(request);

  const sorted = new JobLayers(settings.gnssPositions);
  sortPoints(book.points, reduced, sorted, tallies);
  const { stated, notes: systemNotes } = await system.stated();
  notes.push(...systemNotes);
  const { layers, notes: layerNotes } = sorted.finish(source, { ...stated, gridUnit: "metre" });
  if (sorted.hasGrid && /Feet/.test(textIn(childOf(environment, "DisplaySettings"), "DistanceUnits")))
    notes.push({ code: "jobStoredInMetres", level: "info" });
  return { settings: { encoding }, layers, ...tallies.report([...notes, ...layerNotes]) };
};
