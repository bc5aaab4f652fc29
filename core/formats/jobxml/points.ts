import { fixed } from "#core/formats/instruments/fields.ts";
import type { JobLayers } from "#core/formats/instruments/layers.ts";
import type { Tallies } from "#core/formats/vector/tallies.ts";
import type { Observed } from "./field-book.ts";

/** In metres. */
const SAME_PLACE = 0.001;

function agree({ grid: a }: Observed, { grid: b }: Observed): boolean {
  return !a || !b || Math.hypot(a.north - b.north, a.east - b.east, a.height - b.height || 0) < SAME_PLACE;
}

/**
 * The reductions give each name's best coordinates, and the field book how they were observed. A GNSS shot that lost
 * to another of its name is kept too, since repeat shots are the check on a job. So is every point of a file without reductions.
 */
export function sortPoints(book: Observed[], reduced: Observed[], layers: JobLayers, tallies: Tallies): void {
  const [byId, byName] = [new Map<string, Observed>(), new Map<string, Observed>()];
  for (const point of reduced) {
    if (point.id) byId.set(point.id, point);
    byName.set(point.name, point);
  }
  // The book's own grid coordinates may date from before a change of system.
  const isBookCurrent = book.every((record) => !record.cells.solution || agree(record, byId.get(record.id) ?? record));

  function put({ name, code, grid, degrees, own, line }: Observed, { cells, base, isBase, isPolar }: Observed): void {
    const at = base && (base.degrees ?? byName.get(base.name)?.degrees);
    const place = at && {
      baseLatitude: fixed(at.north, 10),
      baseLongitude: fixed(at.east, 10),
      baseHeight: fixed(at.height, 4),
    };
    if (isBase && grid) layers.addStation({ name, code, ...grid });
    else if (grid ?? degrees) layers.add({ name, code, grid, degrees, own, cells: { ...cells, ...place } });
    else tallies.add(isPolar ? "rawObservations" : "recordsWithoutPosition", "skipped", line);
  }

  const left = new Set(reduced);
  for (const record of book) {
    const best = byId.get(record.id);
    if (best && left.delete(best)) put({ ...best, own: [...record.own, ...best.own] }, record);
    else if (record.isDeleted) tallies.add("recordsDeleted", "skipped", record.line);
    else if (reduced.length === 0) put(record, record);
    else if (record.cells.solution && record.grid && isBookCurrent) {
      tallies.add("repeatShotsKept", "info", record.line);
      put(record, record);
    } else tallies.add(record.isPolar ? "rawObservations" : "recordsSuperseded", "skipped", record.line);
  }
  for (const point of left) put(point, point);
}
