import type { ImportChoices } from "#core/contract/schemas/imports.ts";
import { type ImportRequest, readImport, reviewImport } from "#core/formats/import-files.ts";
import { numberedFrom } from "#core/survey/feature-table.ts";
import type { ImportReview } from "#core/survey/import-review.ts";
import type { LayerKind } from "#core/survey/layer.ts";
import { type StoredFeatures, storeFeatures } from "#server/platform/blobs/feature-blobs.ts";
import { fileSource } from "#server/platform/file-io.ts";
import type { TaskContext } from "#server/platform/jobs/task.ts";

/** The rest of the bar is for projecting, indexing and storing. */
const READING_SHARE = 0.7;

export interface ReadInput extends ImportChoices {
  files: { path: string; sha256: string }[];
  project: ImportRequest["project"];
}

export interface ReadOutput {
  review: ImportReview;
  /** Left out when the read ended in a refusal or a question. */
  stored?: { layers: StoredLayer[]; readerVersion: number };
}

interface StoredLayer {
  name: string;
  kind: LayerKind;
  features: StoredFeatures;
  ids: { first: number; next: number };
}

interface ImportInput extends ReadInput {
  decided: boolean;
  /** Of the file's first layer, which may replace another. */
  firstFeatureId: number;
}

function withRequest<T>(
  { files, ...rest }: ReadInput,
  { blobs }: TaskContext,
  use: (request: ImportRequest) => Promise<T>,
) {
  const hashes = files.map(({ sha256 }) => sha256);
  return blobs.withLocalCopies(hashes, async (copies) => {
    const sources = await Promise.all(files.map(({ path }, i) => fileSource(copies[i]!, path)));
    return use({ ...rest, sources });
  });
}

const reviewFiles = (input: ReadInput, context: TaskContext) => withRequest(input, context, reviewImport);

/** Unless its user has `decided`, it stops at a question, which the start of a long file is mostly enough to raise. */
function importFiles({ decided, firstFeatureId, ...input }: ImportInput, context: TaskContext) {
  const stops = ({ refusal, questions }: ImportReview) => refusal !== null || (!decided && questions.length > 0);
  return withRequest(input, context, async (request): Promise<ReadOutput> => {
    const preview = !decided && (await reviewImport(request));
    if (preview && stops(preview)) return { review: preview };

    const onProgress = (fraction: number) => context.onProgress(fraction * READING_SHARE);
    const { review, layers, readerVersion } = await readImport({ ...request, onProgress });
    if (stops(review)) return { review };

    const stored: StoredLayer[] = [];
    for (const { name, kind, table } of layers) {
      const first = stored.length === 0 ? firstFeatureId : 1;
      const features = await storeFeatures(context.blobs, numberedFrom(table, first), review.placement?.system ?? null);
      stored.push({ name, kind, features, ids: { first, next: first + table.count } });
    }
    return { review, stored: { layers: stored, readerVersion } };
  });
}

export const importTasks = { reviewFiles, importFiles };

declare module "#server/platform/jobs/task.ts" {
  interface Tasks {
    reviewFiles: typeof reviewFiles;
    importFiles: typeof importFiles;
  }
}
