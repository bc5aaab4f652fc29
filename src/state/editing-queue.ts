import { formatSize } from "#core/contract/format-size.ts";
import { LIMITS } from "#core/contract/limits.ts";
import type { Layer } from "#core/contract/schemas/layers.ts";
import { Refusal } from "#core/geodesy/refusal.ts";
import { latestOf, storedFeatures } from "#core/survey/editing/apply-changes.ts";
import { featureChecker } from "#core/survey/editing/checks.ts";
import { rebase, type Revision } from "#core/survey/editing/merge.ts";
import type { Feature } from "#core/survey/features.ts";
import type { Change } from "#core/survey/layer.ts";
import { observedCoordinates } from "#core/survey/steps/chain.ts";
import { failureOf } from "#machines/failure.ts";
import type { VersionMark } from "#machines/outbox/waiting-edit.ts";
import { i18n } from "#src/i18n/i18n.ts";
import { noteText } from "#src/i18n/notes.ts";
import { showToast } from "#src/ui/toast.ts";
import { markOf, outboxActor, waitingEdits } from "./editing-actor.ts";
import { newClientId } from "./editing-ids.ts";
import { editsOn } from "./editing-layers.ts";
import type { Loaded } from "./layer-contents.ts";

/** Revisions of stored features, and the version that they were made on. */
export interface Batch {
  revisions: Revision[];
  start: VersionMark;
}

export function showFailure(error: unknown): void {
  showToast({ type: "error", title: error instanceof Refusal ? noteText(i18n.t, error) : failureOf(error).message });
}

export function storedIn({ base, content }: Loaded, pending: Change[], ids: number[]) {
  return storedFeatures(
    base,
    pending.length > 0 ? new Map([...content.latest, ...latestOf(pending)]) : content.latest,
    ids,
  );
}

/** What the server would refuse is refused here, while the user still has it in hand. */
function check({ version }: Layer, { base, content }: Loaded, revisions: Revision[]): void {
  let originals: Map<number, Feature> | undefined;
  const originalOf = (id: number) =>
    (originals ??= storedFeatures(
      base,
      new Map(),
      revisions.map((each) => each.id),
    )).get(id);
  const checkFeature = featureChecker(
    version.setup,
    observedCoordinates(content.steps, version.coordinates),
    originalOf,
  );
  for (const { feature } of revisions) if (feature) checkFeature(feature);
  const { size } = new Blob([JSON.stringify(revisions.map(({ id, feature }) => ({ id, feature })))]);
  const limit = LIMITS.featureBodyBytes;
  if (size > limit - 1000) throw new Refusal("editTooHeavy", { limit: formatSize(limit) });
}

/**
 * Lays a batch over the layer as it is shown now, and hands it to the outbox. Where it clashes with a later change, it
 * keeps its own start, so that the server sends it back and the user is asked. Null when nothing would change.
 */
export function enqueue(layer: Layer, loaded: Loaded, batch: Batch, reverses: boolean): Batch | null {
  const { id, name, version } = layer;
  const [ids, earlier] = [new Set(batch.revisions.map((each) => each.id)), editsOn(version, waitingEdits())];
  const pending = earlier.flatMap(({ changes }) => changes);
  const { merged, clashing } = rebase(batch.revisions, storedIn(loaded, pending, [...ids]));
  const revisions = merged.concat(clashing);
  if (revisions.length === 0) return null;
  check(layer, loaded, revisions);

  // A waiting edit hides what others have done to its features since it started.
  const beneath = earlier.filter(({ changes }) => changes.some((change) => ids.has(change.id)));
  const starts = [markOf(version), ...beneath.map((edit) => edit.start), ...(clashing.length > 0 ? [batch.start] : [])];
  const start = starts.reduce((oldest, each) => (each.number < oldest.number ? each : oldest));
  const { baseId, coordinates, setup } = version;
  const { steps } = loaded.content;
  const geographic = observedCoordinates(steps, coordinates) === "geographic";
  outboxActor.send({
    type: "add",
    edit: {
      id: newClientId(),
      // Later than the last, even if the clock has been put back.
      madeAt: Math.max(Date.now(), (waitingEdits().at(-1)?.madeAt ?? 0) + 1),
      layer: { id, name, baseId, geographic, steps, setup: { ...setup, codeSet: null } },
      start,
      reverses,
      changes: revisions,
      clashes: [],
      refusal: null,
    },
  });
  return { revisions, start };
}
