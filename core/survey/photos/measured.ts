import { z } from "zod";
import { orRefusal, Refusal } from "#core/geodesy/refusal.ts";
import type { CoordinateSystem } from "#core/geodesy/system.ts";
import { createTransform } from "#core/geodesy/transform.ts";
import { METRES_PER_UNIT } from "#core/geodesy/units.ts";
import type { ColumnType } from "#core/survey/columns.ts";
import { computedVertex } from "#core/survey/drawing/space.ts";
import { featureAt } from "#core/survey/feature-table.ts";
import type { Feature, FeatureTable } from "#core/survey/features.ts";
import type { Note } from "#core/survey/note.ts";
import { carrierOf, keepingHeights, type Origin } from "#core/survey/surface/carry.ts";
import { textAt } from "#core/survey/text-column.ts";
import type { Camera } from "./camera.ts";
import type { Fix, Sighting } from "./intersect.ts";
import type { PhotoTask } from "./task.ts";

export const photoMark = z.strictObject({ photo: z.string().min(1).max(1000), x: z.number(), y: z.number() });
export type PhotoMark = z.infer<typeof photoMark>;

export const MOST_MARKS = 50;

/** All that a point needs to be measured again. It is a cell of the point, so it has history and survives an export. */
const record = z.object({
  task: z.string(),
  stamp: z.string(),
  marks: z.array(photoMark).min(1),
  /** Of a point with one mark. A restored archive has other ids, and finds it by name. */
  surface: z.object({ id: z.string(), name: z.string() }).optional(),
});
export type MarksRecord = z.infer<typeof record>;

/** The columns of a measured point. The sigmas are in metres, and the angle in degrees. */
export const MEASURED_COLUMNS = [
  { key: "Sigma plan", type: "number" },
  { key: "Sigma height", type: "number" },
  { key: "Intersection angle", type: "number" },
  { key: "Photo marks", type: "text" },
] as const satisfies { key: string; type: ColumnType }[];
const MARKS_COLUMN = MEASURED_COLUMNS[3].key;

export function sightingsOf(cameras: Map<string, Camera>, marks: PhotoMark[]): Sighting[] {
  return marks.map(({ photo: name, x, y }, at) => {
    if (!cameras.has(name)) throw new Refusal("photos.notOriented", { name });
    if (marks.findIndex(({ photo }) => photo === name) !== at) throw new Refusal("photos.markedTwice", { name });
    return { camera: cameras.get(name)!, pixel: [x, y] };
  });
}

/** The project's system, unless the task cannot be brought into it. Heights that cannot be converted keep their kind. */
export function resultSystemOf(
  own: CoordinateSystem | null,
  project: CoordinateSystem | null,
): CoordinateSystem | null {
  return own && project && !(orRefusal(() => createTransform(own, project)) instanceof Refusal)
    ? keepingHeights(own, project)
    : own;
}

/** A fix as it is shown and kept. The sigmas are in metres, or in a task with no system in its own numbers. */
export interface Result {
  north: number;
  east: number;
  height: number;
  sigmaPlan: number;
  sigmaHeight: number;
  angle: number;
  surface?: Fix["surface"];
  notes: Note[];
}

/** In metres. Past it a point is no survey point, whatever its digits. */
const ROUGH = 0.25;

/** The warnings about the measurement itself, under which a point is saved only on purpose. */
export const doubtsIn = ({ notes }: Pick<Result, "notes">): Note[] =>
  notes.filter(({ level, code }) => level === "warning" && code.startsWith("photos."));

export function resultOf(
  { point, sigma, angle, surface, notes }: Fix,
  grid: Origin,
  system: CoordinateSystem | null,
): Result {
  const { carry, notes: remarks } = carrierOf(grid, { system });
  const [east, north, height] = point.map((value) => Float64Array.of(value)) as [
    Float64Array,
    Float64Array,
    Float64Array,
  ];
  const there = carry({ east, north, height });
  const place = { north: there.north[0]!, east: there.east[0]!, height: there.height[0]! };
  if (Number.isNaN(place.north + place.height)) throw new Refusal("photos.outsideSystem");
  const metres = METRES_PER_UNIT[grid.system?.unit ?? "metre"];
  const sigmas = { sigmaPlan: Math.hypot(sigma[0], sigma[1]) * metres, sigmaHeight: sigma[2] * metres };
  const size = Math.max(sigmas.sigmaPlan, sigmas.sigmaHeight);
  const rough: Note[] =
    grid.system && size > ROUGH ? [{ code: "photos.rough", level: "warning", params: { size: size.toFixed(1) } }] : [];
  return { ...place, ...sigmas, angle, surface, notes: [...notes, ...rough, ...remarks] };
}

/** `feature` gives the id, the name, the code and any other cells. */
export function measuredFeature(
  feature: Pick<Feature, "id" | "name" | "code"> & Partial<Feature>,
  { key, stamp }: Pick<PhotoTask, "key" | "stamp">,
  marks: PhotoMark[],
  result: Result,
  system: CoordinateSystem | null,
): Feature {
  const cells = [
    result.sigmaPlan.toFixed(4),
    // One mark takes its height from a surface, whose error is not known.
    marks.length > 1 ? result.sigmaHeight.toFixed(4) : "",
    result.angle.toFixed(1),
    JSON.stringify({ task: key, stamp, marks, surface: result.surface } satisfies MarksRecord),
  ];
  return {
    ...feature,
    shape: "point",
    attributes: {
      ...feature.attributes,
      ...Object.fromEntries(MEASURED_COLUMNS.map((column, at) => [column.key, cells[at]!])),
    },
    vertices: [computedVertex({ system, geographic: system?.kind === "geographic" }, result, result.height)],
  };
}

function recordIn(cell: string): MarksRecord | undefined {
  try {
    return record.parse(JSON.parse(cell));
  } catch {
    return undefined;
  }
}

/** The points of a layer that were measured in a task's photos. */
export function measuredIn(
  table: FeatureTable,
  { key }: Pick<PhotoTask, "key">,
): { feature: Feature; record: MarksRecord }[] {
  const column = table.attributes.find(({ name }) => name === MARKS_COLUMN);
  const found = [];
  for (let row = 0; column && row < table.count; row++) {
    const cell = textAt(column.values, row);
    const own = cell && recordIn(cell);
    if (own && own.task === key) found.push({ feature: featureAt(table, row), record: own });
  }
  return found;
}
