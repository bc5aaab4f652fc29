import { useQuery } from "@tanstack/react-query";
import type { ImportInfo } from "#core/contract/schemas/imports.ts";
import type { Layer } from "#core/contract/schemas/layers.ts";
import { formatById, formatOfFileName } from "#core/formats/registry.ts";
import type { TableHead } from "#core/survey/import-review.ts";
import type { ReadSettings } from "#core/survey/read-settings.ts";
import { observedPlacement } from "#core/survey/steps/chain.ts";
import { call } from "#src/api/client.ts";
import { loadContent } from "#src/state/layer-contents.ts";

const shapeOf = (head: TableHead | null) =>
  head && JSON.stringify(head.header ?? Math.max(...head.rows.map(({ cells }) => cells.length)));

const isVector = ({ files, settings }: ImportInfo) =>
  (formatById(settings.format ?? "") ?? formatOfFileName(files[0]!.path))?.loadVectorReader !== undefined;

/**
 * The system that the earlier file was read in, before any step converted its layer. A GIS file says its own system anew
 * each time, so only one that was chosen for it carries over.
 */
async function startingSystem(subject: ImportInfo, earlier: Layer | undefined) {
  if (!earlier) return undefined;
  const placement = observedPlacement((await loadContent(earlier.version)).steps, earlier.version.placement);
  return isVector(subject) && placement?.origin !== "user" ? undefined : placement?.system;
}

/**
 * The settings that an import's dialog starts from. A new version of a file takes the roles that the earlier one was
 * given, unless its headings or its width say that the columns have changed.
 */
async function startingSettings(
  subject: ImportInfo,
  earlierId: string | null | undefined,
  signal: AbortSignal,
): Promise<ReadSettings> {
  if (subject.status === "done") return subject.settings;
  if (!earlierId) return {};
  const options = { signal, quiet: true };
  const review = (id: string, settings: ReadSettings) =>
    call("reviewImport", { params: { id }, body: { settings } }, options);
  const { settings } = await call("getImport", { params: { id: earlierId } }, options);
  const { columns, angles, header, sheet, swapAxes, drawingUnit, heightColumn, heightUnit, decimalMark } = settings;
  // A CSV of geometries is known by its having no roles.
  if (isVector(subject) || !columns) {
    const { ellipsoidalHeights, gnssPositions } = settings;
    const chosen = {
      swapAxes,
      drawingUnit,
      heightColumn,
      heightUnit,
      decimalMark,
      ellipsoidalHeights,
      gnssPositions,
    };
    return Object.fromEntries(Object.entries(chosen).filter(([, value]) => value));
  }
  const [before, now] = await Promise.all([review(earlierId, settings), review(subject.id, { header, sheet })]);
  return now.head && shapeOf(before.head) === shapeOf(now.head) ? { columns, angles, header, sheet } : {};
}

export function useStartingChoices(subject: ImportInfo, earlier: Layer | undefined) {
  const earlierId = earlier?.version.importId;
  return useQuery({
    queryKey: ["startingChoices", subject.id, earlier?.id, earlierId],
    gcTime: 0,
    queryFn: async ({ signal }) => ({
      settings: await startingSettings(subject, earlierId, signal),
      system: await startingSystem(subject, earlier),
    }),
  });
}
