import type { CoordinateSystem } from "#core/geodesy/system.ts";
import type { Note } from "#core/survey/note.ts";
import type { ReadSettings } from "#core/survey/read-settings.ts";
import { isClearlyCloser, type Landing } from "./landing.ts";
import type { Trials } from "./trials.ts";

export interface AxisDecision {
  /** Set when the map overrules the reader's order. */
  swapped?: ReadSettings;
  notes: Note[];
  questions: Note[];
}

/** Lets the system's area and the project's layers settle an order that the file does not state. */
export async function decideAxisOrder(trials: Trials, system: CoordinateSystem | undefined): Promise<AxisDecision> {
  const { axisOrder, axisNote, alternatives, settings } = trials.reading;
  const byCustom = { notes: axisNote ? [axisNote] : [], questions: [] };
  if (axisOrder === "stated" || !alternatives.swapped) return byCustom;

  if (system && system.kind !== "local") {
    const asRead = await trials.landing(system);
    const swapped = await trials.landing(system, alternatives.swapped);
    const noteFor = (evidence: string, { columns }: ReadSettings, level: Note["level"]): Note => {
      return { code: `axisOrderBy${evidence}`, level, params: { ...axisColumns(columns), system: system.name } };
    };
    const [forIt, againstIt] = [evidenceFor(asRead, swapped), evidenceFor(swapped, asRead)];
    if (forIt)
      return axisOrder === "customary" ? byCustom : { notes: [noteFor(forIt, settings, "info")], questions: [] };
    if (againstIt) {
      const note = noteFor(againstIt, alternatives.swapped, axisOrder === "customary" ? "warning" : "info");
      return { swapped: alternatives.swapped, notes: [note], questions: [] };
    }
  }
  if (axisOrder === "customary") return byCustom;
  return {
    notes: [],
    questions: [{ code: "axisOrderUnknown", level: "warning", params: axisColumns(settings.columns) }],
  };
}

function evidenceFor(one: Landing, other: Landing): "Area" | "Project" | null {
  const isInArea = ({ verdict }: Landing) => verdict === "well" || verdict === "farFromProject";
  if (isInArea(one) && !isInArea(other)) return "Area";
  return one.verdict === "well" && (other.verdict !== "well" || isClearlyCloser(one, other)) ? "Project" : null;
}

function axisColumns(columns: ReadSettings["columns"] = []) {
  return {
    north: columns.findIndex((role) => role === "north" || role === "latitude") + 1,
    east: columns.findIndex((role) => role === "east" || role === "longitude") + 1,
  };
}
