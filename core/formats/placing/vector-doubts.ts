import type { VectorLayer } from "#core/formats/vector-reader.ts";
import { areaWidth, WGS84 } from "#core/geodesy/known-systems.ts";
import type { CoordinateSystem } from "#core/geodesy/system.ts";
import type { Fix } from "#core/survey/import-review.ts";
import type { Placement } from "#core/survey/layer.ts";
import type { Note } from "#core/survey/note.ts";
import type { Doubt } from "./doubts.ts";
import { fixesFor, fixOf, type Orders, suggestionsFor } from "./fixes.ts";
import { describeLanding, type Landing } from "./landing.ts";
import type { Trials } from "./trials.ts";
import { fitsDegrees, typicalReach } from "./vector-sample.ts";

/** A country's data is often kept in one zone, so a file's own system is trusted this far outside its area. */
const STRETCH_DEGREES = 8;
/** Nearer to 0, 0 than this, a drawing is most likely on a grid of its own. */
const NEAR_ORIGIN = 10_000;

export interface Subject {
  trials: Trials;
  unitHint: VectorLayer["unitHint"];
  /** Small numbers in a drawing are no reason to think of degrees. */
  isDrawing: boolean;
}

const ordersOf = ({ reading }: Trials): Orders => ({ current: undefined, exchanged: reading.alternatives.swapped });
const landsWell = ({ verdict }: Landing) => verdict === "well";

/** The same doubts as a table's, in words that speak of features and not of columns. */
function landingNote(landing: Landing, system: CoordinateSystem): Note {
  const note = describeLanding(landing, system);
  return { ...note, code: note.code.replace("lands", "featuresLand") };
}

async function degreesFixes({ trials, isDrawing }: Subject): Promise<Fix[]> {
  if (!fitsDegrees((await trials.preview()).table)) return [];
  if (trials.hasSites && landsWell(await trials.landing(WGS84)))
    return [fixOf(trials, ["fixDegreesToProject", WGS84, undefined])];
  return isDrawing ? [] : [fixOf(trials, ["suggestDegrees", WGS84, undefined])];
}

async function unitFixes({ trials, unitHint }: Subject, system: CoordinateSystem): Promise<Fix[]> {
  const units = [
    "system",
    "millimetre",
    ...(unitHint === "centimetre" || unitHint === "inch" ? [unitHint] : []),
  ] as const;
  const fixes: Fix[] = [];
  for (const drawingUnit of system.kind === "projected" ? units : []) {
    const alternative = { drawingUnit };
    // Shrunk far enough, anything lies at the grid's origin, which may well be in its area.
    const isAway = trials.hasSites || typicalReach((await trials.preview(alternative)).table) > NEAR_ORIGIN;
    if (isAway && landsWell(await trials.landing(system, alternative)))
      fixes.push(
        fixOf(trials, [`fixDrawnIn${drawingUnit[0]!.toUpperCase()}${drawingUnit.slice(1)}`, system, alternative]),
      );
  }
  return fixes;
}

async function allFixes(subject: Subject, system: CoordinateSystem, landing: Landing): Promise<Fix[]> {
  const { trials } = subject;
  return [...(await unitFixes(subject, system)), ...(await fixesFor(trials, system, landing, ordersOf(trials)))];
}

/** What the numbers themselves hint at. */
export async function suggestions(subject: Subject): Promise<Fix[]> {
  const { trials } = subject;
  const inMillimetres = await suggestionsFor(trials, {
    current: { drawingUnit: "millimetre" },
    exchanged: { drawingUnit: "millimetre" },
  });
  return [
    ...(await suggestionsFor(trials, ordersOf(trials))),
    ...inMillimetres.flatMap((fix) =>
      fix.note.code === "suggestZone" ? { ...fix, note: { ...fix.note, code: "suggestZoneInMillimetres" } } : [],
    ),
    ...(await degreesFixes(subject)),
  ];
}

function stretched(system: CoordinateSystem): CoordinateSystem {
  if (!system.area || areaWidth(system.area) > 360 - 2 * STRETCH_DEGREES) return system;
  const [west, south, east, north] = system.area;
  return {
    ...system,
    area: [west - STRETCH_DEGREES, south - STRETCH_DEGREES, east + STRETCH_DEGREES, north + STRETCH_DEGREES],
  };
}

export const contradiction = ({ name }: CoordinateSystem): Note => ({
  code: "statedSystemContradicted",
  level: "warning",
  params: { system: name },
});

/** A file is believed, unless its numbers cannot be in its system or another reading lies at the project. */
async function statedDoubt(subject: Subject, system: CoordinateSystem, landing: Landing): Promise<Doubt> {
  const { trials } = subject;
  const holdsDegrees =
    system.kind === "projected" && system.epsg !== null && fitsDegrees((await trials.preview()).table);
  if (holdsDegrees) return { questions: [contradiction(system)], fixes: await degreesFixes(subject) };
  if (landsWell(landing)) return {};
  const fixes = await allFixes(subject, system, landing);
  const { verdict } = await trials.landing(stretched(system));
  if (verdict === "unconvertible" || verdict === "outsideArea")
    return { questions: [contradiction(system)], fixes: fixes.length > 0 ? fixes : await suggestions(subject) };
  const notes = [landingNote(landing, system)];
  return trials.hasSites && fixes.length > 0 ? { questions: notes, fixes } : { notes };
}

export async function landingDoubt(subject: Subject, { system, origin }: Placement): Promise<Doubt> {
  if (system.kind === "local") return {};
  const { trials } = subject;
  const landing = await trials.landing(system);
  if (origin === "file" || origin === "assumed") return statedDoubt(subject, system, landing);
  if (!landsWell(landing)) {
    const fixes = await allFixes(subject, system, landing);
    return { questions: [landingNote(landing, system)], fixes: fixes.length > 0 ? fixes : await suggestions(subject) };
  }
  // With nothing on the map to compare with, only the numbers can tell that the project's system is not meant.
  const isUnproven =
    origin === "project" && !trials.hasSites && typicalReach((await trials.preview()).table) < NEAR_ORIGIN;
  if (!isUnproven) return {};
  const questions: Note[] = [{ code: "smallCoordinates", level: "warning", params: { system: system.name } }];
  return { questions, fixes: system.kind === "geographic" ? [] : await degreesFixes(subject) };
}
