import type { ImportChoices } from "#core/contract/schemas/imports.ts";
import { type ImportRequest, readImport, readImportIf, reviewImport } from "#core/formats/import-files.ts";
import type { ImportedLayer } from "#core/formats/import-request.ts";
import { drawBulk, type Packing } from "#core/survey/bulk/bulk.ts";
import { placedMesh } from "#core/survey/bulk/place-mesh.ts";
import { numberedFrom } from "#core/survey/feature-table.ts";
import type { ImportReview } from "#core/survey/import-review.ts";
import type { LayerKind } from "#core/survey/layer.ts";
import { depthColouringOf } from "#core/survey/soundings.ts";
import type { Colouring } from "#core/survey/style/layer-style.ts";
import { type StoredFeatures, storeFeatures } from "#server/platform/blobs/feature-blobs.ts";
import { type Parts, storeModel } from "#server/platform/blobs/model-blobs.ts";
import { loadPack, storePack } from "#server/platform/blobs/pack-blobs.ts";
import { fileSource } from "#server/platform/file-io.ts";
import type { TaskContext } from "#server/platform/jobs/task.ts";
import { withScratch } from "#server/platform/packing.ts";
import { sqlite } from "#server/platform/sqlite-files.ts";
import { IndexAhead } from "./index-ahead.ts";

/** The rest of the bar is for projecting, indexing and storing. */
const READING_SHARE = 0.7;
const LARGE_TABLE = 100_000;
/** A smaller one is indexed before a thread would have started. */
const LARGE_FILE = 4 * 2 ** 20;

export interface ReadInput extends ImportChoices {
  files: { path: string; sha256: string }[];
  project: ImportRequest["project"];
  folder?: string;
}

export interface ReadOutput {
  review: ImportReview;
  /** Left out when the read ended in a refusal or a question. */
  stored?: { layers: StoredLayer[]; readerVersion: number };
}

interface StoredLayer extends Omit<ImportedLayer, "table" | "model" | "bulk"> {
  parts: Parts;
  features: StoredFeatures;
  ids: { first: number; next: number };
  replacedId: string | null;
  colouring?: Colouring;
}

export interface Replaceable {
  /** As the earlier file had it. */
  name: string | null;
  layerId: string;
  kind: LayerKind;
  firstFeatureId: number;
  /** Of a model that its user has placed. */
  placed?: { parts: Parts; placement: ImportedLayer["placement"] };
}

interface ImportInput extends ReadInput {
  decided: boolean;
  replaceable: Replaceable[];
}

/** By name, unless there was one layer and there is one. A layer never changes its kind. */
function replacedBy(layers: ImportedLayer[], position: number, replaceable: Replaceable[]): Replaceable | undefined {
  const isOneForOne = replaceable.length === 1 && (layers.length === 1 || replaceable[0]!.name === null);
  const found = isOneForOne ? replaceable[position] : replaceable.find(({ name }) => name === layers[position]!.name);
  return found?.kind === layers[position]!.kind ? found : undefined;
}

function withRequest<T>(
  { files, ...rest }: ReadInput,
  { blobs }: TaskContext,
  use: (request: ImportRequest) => Promise<T>,
) {
  const hashes = files.map(({ sha256 }) => sha256);
  return blobs.withLocalCopies(hashes, async (copies) => {
    const sources = await Promise.all(files.map(({ path }, i) => fileSource(copies[i]!, path)));
    return withScratch((scratch) => use({ ...rest, sources, sqlite, scratch }));
  });
}

const reviewFiles = (input: ReadInput, context: TaskContext) => withRequest(input, context, reviewImport);

/** Unless its user has `decided`, it stops at a question, which the start of a long file is mostly enough to raise. */
function importFiles({ decided, replaceable, ...input }: ImportInput, context: TaskContext) {
  const stops = ({ refusal, questions }: ImportReview) => refusal !== null || (!decided && questions.length > 0);
  const ahead = new IndexAhead();
  return withRequest(input, context, async (request): Promise<ReadOutput> => {
    // A reader of a cloud or a raster only looks, and the whole bar is for packing it.
    const onProgress = (fraction: number) => fraction < 1 && context.onProgress(fraction * READING_SHARE);
    const watched = {
      ...request,
      onProgress,
      ...(request.sources[0]!.size >= LARGE_FILE && { watch: ahead.watch.bind(ahead) }),
    };
    const read = decided ? readImport(watched) : readImportIf(watched, (start) => !stops(start));
    const { review, layers, readerVersion } = await read;
    if (stops(review)) return { review };

    // What the reading of a large file has dropped would otherwise still be held while that is indexed.
    if (!ahead.sorted && layers.some(({ table }) => table.count > LARGE_TABLE)) globalThis.gc?.();
    const stored: StoredLayer[] = [];
    for (const [position, { table: drawn, model, bulk, ...layer }] of layers.entries()) {
      const replaced = replacedBy(layers, position, replaceable);
      const { layerId: replacedId = null, firstFeatureId: first = 1 } = replaced ?? {};
      const { manifest: earlier } = (await loadPack(context.blobs, replaced?.placed?.parts)) ?? {};
      const keptMatrix = earlier?.kind === "mesh" && !decided ? earlier.matrix : undefined;
      async function pack(packing: Packing) {
        const manifest = await bulk!.pack(packing);
        if (!keptMatrix || manifest.kind !== "mesh" || manifest.isGeocentric) return manifest;
        layer.placement = replaced!.placed!.placement;
        return placedMesh(manifest, keptMatrix);
      }
      const packed =
        bulk &&
        (await storePack(context.blobs, pack, (fraction) => context.onProgress((position + fraction) / layers.length)));
      const table = packed ? drawBulk(packed.manifest) : drawn;
      const features = await storeFeatures(
        context.blobs,
        numberedFrom(table, first),
        layer.placement?.system ?? null,
        ahead.sorted,
      );
      const ids = { first, next: first + table.count };
      stored.push({
        ...layer,
        features,
        parts: packed?.parts ?? (await storeModel(context.blobs, model)),
        ids,
        replacedId,
        colouring: depthColouringOf(table),
      });
    }
    const gone = replaceable.filter(({ layerId }) => !stored.some(({ replacedId }) => replacedId === layerId));
    const names = gone.map(({ name }) => name).join(", ");
    if (names) review.report.notes.unshift({ code: "layersNotInNewVersion", level: "warning", params: { names } });
    return { review, stored: { layers: stored, readerVersion } };
  }).finally(() => ahead.stop());
}

export const importTasks = { reviewFiles, importFiles };

declare module "#server/platform/jobs/task.ts" {
  interface Tasks {
    reviewFiles: typeof reviewFiles;
    importFiles: typeof importFiles;
  }
}
