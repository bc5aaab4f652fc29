import { describeShift } from "#core/geodesy/datum-remarks.ts";
import { Refusal } from "#core/geodesy/refusal.ts";
import { beyondReachNotes } from "#core/survey/beyond-reach.ts";
import { boundsOf } from "#core/survey/feature-table.ts";
import type { Fix, ImportReview } from "#core/survey/import-review.ts";
import { noteOf } from "#core/survey/note.ts";
import { thinned } from "#core/survey/strays.ts";
import { formatFor } from "./detect-format.ts";
import type { Format } from "./format.ts";
import { gather } from "./gather.ts";
import { importVector } from "./import-vector.ts";
import type { ImportedLayer, ImportRequest } from "./import-request.ts";
import { stemOf } from "./parts.ts";
import { decideAxisOrder } from "./placing/axis-order.ts";
import { chooseSystem, unitsMeant, withStatedHeights } from "./placing/choose-system.ts";
import {
  badLanding,
  contradictedTwin,
  contradictedUnit,
  type Doubt,
  doubtfulNotation,
  missingSystem,
  swapThatReads,
  unstatedHeightUnit,
} from "./placing/doubts.ts";
import { placesOf } from "./placing/landing.ts";
import { contradictedName, systemNamed } from "./placing/named-system.ts";
import { strayNotes } from "./placing/stray-notes.ts";
import { Trials } from "./placing/trials.ts";
import type { ReadRequest } from "./reader.ts";

/** Raised whenever the same file and settings would give other features. */
const READER_VERSION = 3;

export type { ImportRequest };

type Extent = "preview" | "whole";

export interface ImportResult {
  review: ImportReview;
  /** Empty when the review has a refusal. */
  layers: ImportedLayer[];
  readerVersion: number;
}

/** Reads only the start of a long table. A refusal is returned, not thrown. */
export async function reviewImport(request: ImportRequest): Promise<ImportReview> {
  return (await importFiles(request, "preview")).review;
}

/** Reads the whole file, whatever questions remain. A refusal is returned, not thrown. */
export function readImport(request: ImportRequest): Promise<ImportResult> {
  return importFiles(request, "whole");
}

/** Reads on only if `goesOn` accepts the review of a long table's start. Other files are read once, whole. */
export async function readImportIf(
  request: ImportRequest,
  goesOn: (review: ImportReview) => boolean,
): Promise<ImportResult> {
  const opening = open(request);
  const first = await importFiles(request, "preview", opening);
  return first.review.partial && goesOn(first.review) ? importFiles(request, "whole", opening) : first;
}

/** What is learnt from the start of a file, however much of it is then read. Only a table has `trials`. */
interface Opened {
  format: Format;
  trials?: Trials;
}

async function open(request: ImportRequest): Promise<Opened> {
  const [main, ...others] = request.sources;
  if (!main) throw new Refusal("emptyFile");
  const { settings, project } = request;
  const format = await formatFor(main, settings);
  if (!format.loadReader) return { format };
  const read = await format.loadReader();
  const reading = await read({ sources: [main, ...others], settings, expected: expectedKind(request) });
  return { format, trials: new Trials(reading, project?.sites ?? []) };
}

async function importFiles(request: ImportRequest, extent: Extent, opening = open(request)): Promise<ImportResult> {
  const review: ImportReview = {
    settings: request.settings,
    head: null,
    coordinates: null,
    placement: null,
    report: { kept: 0, skipped: 0, notes: [] },
    partial: false,
    questions: [],
    fixes: [],
    refusal: null,
    bounds: null,
    sample: [],
  };
  try {
    const { format, trials } = await opening;
    const layers = await (trials
      ? readAndPlace(request, trials, extent, review)
      : importVector(request, format, review));
    return { layers, review, readerVersion: READER_VERSION };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return { layers: [], review: { ...review, refusal: noteOf(error) }, readerVersion: READER_VERSION };
  }
}

/** Fills in `review` step by step, so that a refusal leaves the dialog all that was learnt before it. */
async function readAndPlace(
  request: ImportRequest,
  trials: Trials,
  extent: Extent,
  review: ImportReview,
): Promise<ImportResult["layers"]> {
  const { reading } = trials;
  review.settings = reading.settings;
  review.head = reading.head;
  review.coordinates = reading.coordinates;

  await trials.preview();
  const named = await systemNamed(reading.namedSystem, request.project?.system);
  const chosen = chooseSystem(reading, reading.declaredSystem ?? named, request.system, request.project?.system);
  const choice = withStatedHeights(chosen, reading);
  const system = choice.placement?.system;
  const axes = await decideAxisOrder(trials, system);
  review.placement = choice.placement;
  review.settings = { ...reading.settings, ...axes.swapped };

  let parsed = await trials.preview(axes.swapped);
  const conversions = reading.conversions?.(system?.unit) ?? [];
  // The trials were read before the layer's unit was known.
  const readsOn = parsed.partial && extent === "whole";
  if (readsOn || reading.declaredUnits?.height) {
    const batches = reading.batches(axes.swapped, system?.unit);
    parsed = await gather((readsOn && request.watch?.(batches, system ?? null)) || batches, extent, request.onProgress);
  }
  const { table } = parsed;
  review.partial = parsed.partial;
  review.report = { kept: table.count, skipped: parsed.skipped, notes: parsed.notes };
  if (table.count === 0 && !parsed.partial) {
    review.fixes = await swapThatReads(trials, system);
    throw new Refusal("noPointsRead");
  }

  const orders = { current: axes.swapped, exchanged: axes.swapped ? {} : reading.alternatives.swapped };
  const isOnEarth = system !== undefined && system.kind !== "local";
  const doubts: Doubt[] = [
    reading,
    choice,
    contradictedName(reading, named, choice.placement),
    axes,
    { notes: conversions },
  ];
  if (!system && request.system !== null) doubts.unshift(await missingSystem(trials, orders));
  const workUnit = request.workUnit ?? request.project?.system?.unit;
  if (system)
    doubts.push(contradictedUnit(trials, system, orders), unstatedHeightUnit(trials, parsed, system, orders, workUnit));
  if (isOnEarth && table.count > 0)
    doubts.push(
      await doubtfulNotation(trials, system, orders),
      await badLanding(trials, parsed, system, orders),
      await contradictedTwin(trials, system, orders),
    );

  const shift = system && describeShift(system);
  review.questions = doubts.flatMap(({ questions = [] }) => questions);
  // Either foot lands near a site, and the project's own is the likelier.
  const inOtherUnit = (fix: Fix) => Number(fix.system.unit !== workUnit);
  review.fixes = doubts.flatMap(({ fixes = [] }) => fixes.toSorted((a, b) => inOtherUnit(a) - inOtherUnit(b)));
  review.report.notes = [
    ...doubts.flatMap(({ notes = [] }) => notes),
    ...(shift ? [shift] : []),
    ...beyondReachNotes(table, system),
    ...strayNotes(parsed, reading.coordinates ?? "grid"),
    ...parsed.notes,
  ];
  review.bounds = boundsOf(table);
  const sample = thinned(table);
  review.sample = isOnEarth
    ? placesOf(sample, system)
    : Array.from(sample.north, (north, at) => [sample.east[at]!, north]);
  if (!parsed.partial) request.onProgress?.(1);
  const { placement, coordinates } = review;
  const unit = reading.declaredUnits?.grid && unitsMeant(reading.declaredUnits.grid)[0];
  const name = stemOf(request.sources[0]!.name);
  return [{ name, kind: "features", table, placement, coordinates: coordinates ?? "grid", unit }];
}

/** A project in degrees says nothing about a file's small numbers; a system chosen for the file does. */
function expectedKind({ system, project }: ImportRequest): ReadRequest["expected"] {
  if (system !== undefined) return system?.kind === "geographic" ? "geographic" : "grid";
  return project?.system && project.system.kind !== "geographic" ? "grid" : undefined;
}
