import type { ImportedLayer, ImportRequest } from "#core/formats/import-request.ts";
import { formatById } from "#core/formats/registry.ts";
import type { VectorLayer } from "#core/formats/vector-reader.ts";
import { describeShift } from "#core/geodesy/datum-remarks.ts";
import type { CoordinateSystem } from "#core/geodesy/system.ts";
import { beyondReachNotes } from "#core/survey/beyond-reach.ts";
import { boundsOf, unionOf } from "#core/survey/feature-table.ts";
import type { FeatureTable } from "#core/survey/features.ts";
import { groupBy } from "#core/survey/group-by.ts";
import type { Fix, ImportReview } from "#core/survey/import-review.ts";
import type { Placement } from "#core/survey/layer.ts";
import { drawModel } from "#core/survey/model.ts";
import type { Note } from "#core/survey/note.ts";
import type { ReadSettings } from "#core/survey/read-settings.ts";
import type { Kind } from "#core/survey/strays.ts";
import { adjusted } from "./adjust.ts";
import { unitsMeant } from "./choose-system.ts";
import { contradictedUnit, type Doubt } from "./doubts.ts";
import { degreesContradict } from "./job-doubts.ts";
import { placesOf } from "./landing.ts";
import { placedBulk, placedModel } from "./place-model.ts";
import { strayFeatureNotes } from "./stray-notes.ts";
import { landingDoubt, suggestions } from "./vector-doubts.ts";
import { withHeightsSettled } from "./vector-heights.ts";
import { fitsDegrees, sampleOf, trialsOf, typicalReach } from "./vector-sample.ts";
import { choosePlacement, warning } from "./vector-system.ts";

type NamedLayer = VectorLayer & { name: string };

interface Placed extends Required<Doubt> {
  layers: Map<NamedLayer, ImportedLayer>;
  placement: Placement | null;
  coordinates: Kind;
  sample: FeatureTable;
}

/** Packing takes long, so one that lands far from its project is asked about first. Its axes cannot be mended. */
function doubtOfBulk({ questions = [], notes = [], fixes = [] }: Doubt, { project }: ImportRequest): Doubt {
  const usable = fixes.filter(({ settings }) => !settings.swapAxes && (settings.drawingUnit ?? "system") === "system");
  return project?.sites.length
    ? { questions: [...questions, ...notes], fixes: usable }
    : { questions, notes, fixes: usable };
}

/** For layers that say the same of their system. */
async function placeAlike(alike: NamedLayer[], request: ImportRequest, settings: ReadSettings): Promise<Placed> {
  const first = alike[0]!;
  const isDrawing = formatById(settings.format ?? "")?.systems === "grid";
  const written = sampleOf(alike.map(({ table }) => table));
  const { placement, ...choice } = choosePlacement(first, adjusted(written, settings), isDrawing, request);
  const system = placement?.system;
  const trials = trialsOf(written, settings, system?.unit, request.project?.sites ?? [], first.gridUnit);
  const subject = { trials, unitHint: first.unitHint, isDrawing };
  const landing = placement
    ? await landingDoubt(subject, placement)
    : { fixes: request.system === null || first.bulk?.isLoose ? [] : await suggestions(subject) };
  const doubt = first.bulk ? doubtOfBulk(landing, request) : landing;
  const unitDoubt =
    system && system.kind !== "geographic"
      ? contradictedUnit(trials, system, { current: undefined, exchanged: undefined })
      : {};

  const sample = (await trials.preview()).table;
  const inDegrees = system ? system.kind === "geographic" : first.system?.kind === "geographic" && fitsDegrees(sample);
  const coordinates = inDegrees ? "geographic" : "grid";
  const layerNotes: Note[] = [];
  const layers = alike.map((layer): [NamedLayer, ImportedLayer] => {
    const { name, hiddenGroups } = layer;
    const unit = system?.unit ?? layer.system?.unit ?? (layer.gridUnit && unitsMeant(layer.gridUnit)[0]);
    if (layer.bulk) {
      const { bulk, notes } = placedBulk({ ...layer, bulk: layer.bulk }, settings, unit);
      layerNotes.push(...notes);
      return [layer, { name, kind: bulk.kind, table: layer.table, bulk, placement, coordinates, unit }];
    }
    if (layer.model) {
      const { model, notes } = placedModel({ ...layer, model: layer.model }, settings, system ?? null, unit);
      layerNotes.push(...notes);
      return [layer, { name, kind: model.kind, table: drawModel(model), model, placement, coordinates, unit }];
    }
    const { table, notes } = withHeightsSettled(adjusted(layer.table, settings, system?.unit), layer, settings, unit);
    layerNotes.push(...notes);
    return [layer, { name, kind: "features", table, placement, coordinates, hiddenGroups, unit }];
  });
  const twinDoubts = layers.flatMap(([{ hasDegrees }, { table }]) =>
    hasDegrees && system ? degreesContradict(table, system) : [],
  );
  const beyond = layers.flatMap(([, { table }]) => beyondReachNotes(table, system));
  const shift = system && describeShift(system);
  const strays = strayFeatureNotes(
    layers.map(([, { table }]) => table),
    sample,
    coordinates,
  );
  return {
    layers: new Map(layers),
    placement,
    coordinates,
    sample,
    questions: [...(choice.questions ?? []), ...(unitDoubt.questions ?? []), ...(doubt.questions ?? []), ...twinDoubts],
    fixes: [...(unitDoubt.fixes ?? []), ...(doubt.fixes ?? [])],
    notes: [
      ...(choice.notes ?? []),
      ...(doubt.notes ?? []),
      ...(shift ? [shift] : []),
      ...strays,
      ...beyond,
      ...layerNotes,
    ],
  };
}

/** From these on: a drawing's own grid, a national one, one with a zone prefix, millimetres. */
const SIZES = [0, 1e5, 1e7, 1e8];

function groupsBySystem(layers: NamedLayer[]): NamedLayer[][] {
  const groups = groupBy(layers, (layer) => {
    // Drawings that state nothing share a grid only if their numbers are of a size.
    const size =
      !layer.system &&
      !layer.isOneGrid &&
      SIZES.findLastIndex((least) => typicalReach(sampleOf([layer.table])) >= least);
    return JSON.stringify([layer.system, layer.systemRefusal, size, layer.bulk?.isLoose]);
  });
  return [...groups.values()];
}

const isOnEarth = (system?: CoordinateSystem): system is CoordinateSystem =>
  system !== undefined && system.kind !== "local";

/**
 * One set of choices cannot suit layers in several systems. It goes to those that need it most: the first in
 * doubt, and of equals those that state no system. The others keep their own, or stay unplaced if they too are in doubt.
 */
export async function placeLayers(
  layers: NamedLayer[],
  request: ImportRequest,
  review: ImportReview,
): Promise<ImportedLayer[]> {
  const groups = groupsBySystem(layers);
  const asWritten = { ...review.settings, swapAxes: undefined, drawingUnit: undefined };
  const placeAlone = (group: NamedLayer[], system?: null) => placeAlike(group, { ...request, system }, asWritten);
  const alone = groups.length > 1 ? await Promise.all(groups.map((group) => placeAlone(group))) : [];
  const needs = alone.map(({ questions }, at) => 2 * Number(questions.length > 0) + Number(!groups[at]![0]!.system));
  const leading = Math.max(needs.indexOf(Math.max(...needs)), 0);

  const lead = await placeAlike(groups[leading]!, request, review.settings);
  const all = [lead];
  const namesOf = (group: NamedLayer[]) =>
    group
      .slice(0, 20)
      .map(({ name }) => name)
      .join(", ");
  if (groups.length > 1)
    lead.notes.unshift({ code: "systemAppliesTo", level: "info", params: { names: namesOf(groups[leading]!) } });
  for (const [at, placed] of alone.entries()) {
    if (at === leading) continue;
    const notes = [warning("layersLeftUnplaced", { names: namesOf(groups[at]!) }), ...placed.questions];
    all.push(placed.questions.length > 0 ? { ...(await placeAlone(groups[at]!, null)), notes } : placed);
  }

  const { placement, sample } = lead;
  const workUnit = request.workUnit ?? request.project?.system?.unit;
  const inOtherUnit = (fix: Fix) => Number(fix.system.unit !== workUnit);
  review.placement = placement;
  review.coordinates = lead.coordinates;
  review.questions = lead.questions;
  review.fixes = lead.fixes.toSorted((a, b) => inOtherUnit(a) - inOtherUnit(b));
  review.report.notes.unshift(
    ...new Map(all.flatMap(({ notes }) => notes).map((note) => [JSON.stringify(note), note])).values(),
  );
  review.bounds = unionOf([...lead.layers.values()].map(({ table }) => boundsOf(table)));
  review.sample = isOnEarth(placement?.system)
    ? all.flatMap((each) => (isOnEarth(each.placement?.system) ? placesOf(each.sample, each.placement.system) : []))
    : Array.from(sample.north, (north, at) => [sample.east[at]!, north]);
  const placed = new Map(all.flatMap((each) => [...each.layers]));
  return layers.map((layer) => placed.get(layer)!);
}
