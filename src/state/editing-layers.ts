import type { Layer, LayerVersion } from "#core/contract/schemas/layers.ts";
import { boundsOf, unionOf } from "#core/survey/feature-table.ts";
import type { Revision } from "#core/survey/editing/merge.ts";
import { isUnderWay, type WaitingEdit } from "#machines/outbox/waiting-edit.ts";
import { loadContent, peekHeld } from "./layer-contents.ts";
import type { ShownVersion } from "./layer-data.ts";
import { queryClient } from "./server-data.ts";

const LISTS = { queryKey: ["listLayers"] };

/** As the server was last known to have it. */
export function savedLayer(id: string): Layer | undefined {
  const lists = queryClient.getQueriesData<Layer[]>(LISTS).flatMap(([, layers]) => layers ?? []);
  return lists.filter((layer) => layer.id === id).sort((a, b) => b.version.number - a.version.number)[0];
}

/** A layer that is on show gets its new version's edits before the version itself, and so never goes blank. */
async function prepare({ version }: Layer): Promise<void> {
  if (peekHeld(version)?.base) await loadContent(version);
}

const newerOf = (layer: Layer, other: Layer | undefined): Layer =>
  other && other.version.number > layer.version.number
    ? { ...layer, version: other.version, nextFeatureId: other.nextFeatureId }
    : layer;

/** For a list that has just come, which may have been answered before the user's last edit. */
export async function prepareLayers(layers: Layer[]): Promise<Layer[]> {
  await Promise.allSettled(layers.map(prepare));
  return layers.map((layer) => newerOf(layer, savedLayer(layer.id)));
}

/** Shows the version that a write has answered with. */
export async function adoptLayer(changed: Layer): Promise<void> {
  await prepare(changed);
  queryClient.setQueriesData<Layer[]>(LISTS, (layers) =>
    layers?.map((layer) => (layer.id === changed.id ? newerOf(layer, changed) : layer)),
  );
}

/** Those that are shown on top of this version. */
export const editsOn = ({ baseId }: LayerVersion, edits: WaitingEdit[]): WaitingEdit[] =>
  edits.filter((edit) => edit.layer.baseId === baseId && isUnderWay(edit));

const serials = new WeakMap<Revision[], number>();
let lastSerial = 0;
const serialOf = ({ changes }: WaitingEdit) => serials.get(changes) ?? serials.set(changes, ++lastSerial).get(changes)!;

const shown = new WeakMap<LayerVersion, ShownVersion>();

/** The same object for every caller, until the version or its waiting edits change. */
export function withPending(version: LayerVersion, edits: WaitingEdit[]): ShownVersion {
  const own = editsOn(version, edits);
  if (own.length === 0) return version;
  const key = own.map(serialOf).join();
  if (shown.get(version)?.pending?.key === key) return shown.get(version)!;

  const changes = own.flatMap((edit) => edit.changes);
  const count = changes.reduce((sum, { before, feature }) => sum + Number(!!feature) - Number(!!before), version.count);
  const vertices = changes.flatMap(({ feature }) => feature?.vertices ?? []);
  const brought = boundsOf({ north: vertices.map(({ north }) => north), east: vertices.map(({ east }) => east) });
  const bounds = unionOf([version.bounds, brought]);
  return shown.set(version, { ...version, count: Math.max(count, 0), bounds, pending: { key, changes } }).get(version)!;
}
