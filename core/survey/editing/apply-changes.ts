import { featureAt, rowsOfIds } from "#core/survey/feature-table.ts";
import { FeatureTableBuilder } from "#core/survey/feature-table-builder.ts";
import type { Feature, FeatureTable } from "#core/survey/features.ts";
import type { Change } from "#core/survey/layer.ts";
import { LookList } from "#core/survey/look.ts";
import type { TextColumn } from "#core/survey/text-column.ts";

/** What each changed feature came to. One that was added keeps the place of its first change. */
export function latestOf(changes: Iterable<Change>): Map<number, Feature | null> {
  const latest = new Map<number, Feature | null>();
  for (const { id, feature } of changes) latest.set(id, feature && (feature.id === id ? feature : { ...feature, id }));
  return latest;
}

export const changesOf = (latest: Map<number, Feature | null>): Change[] =>
  Array.from(latest, ([id, feature]) => ({ id, feature }));

/** The columns are `first`, and then any other that a feature has. */
export function tableOfFeatures(features: Feature[], first: string[] = []): FeatureTable {
  const names = new Set(first);
  for (const { attributes } of features) for (const name of Object.keys(attributes)) names.add(name);
  const builder = new FeatureTableBuilder([...names]);
  for (const feature of features) builder.add(feature);
  return builder.finish();
}

/** Those of `ids` that the base holds. A base's ids count up from its first, so none is searched for. */
function rowsInBase(base: FeatureTable, ids: Iterable<number>): Uint32Array {
  const first = base.ids[0] ?? 0;
  let row = 0;
  while (row < base.count && base.ids[row] === first + row) row++;
  return rowsOfIds(base, row === base.count ? [...ids].filter((id) => id >= first && id < first + row) : ids);
}

/** These features as they are stored, without making the table. One that is not there is left out. */
export function storedFeatures(base: FeatureTable, latest: Map<number, Feature | null>, ids: number[]) {
  const features = new Map<number, Feature>();
  const untouched = ids.filter((id) => !latest.has(id));
  for (const row of rowsInBase(base, untouched)) features.set(base.ids[row]!, featureAt(base, row));
  for (const id of ids) if (latest.get(id)) features.set(id, latest.get(id)!);
  return features;
}

/** Positions `start` up to `end` of the base (source 0) or of the changed features (source 1). */
interface Run {
  source: 0 | 1;
  start: number;
  end: number;
}

type Numbers = Float64Array | Uint32Array | Uint8Array;

const lengthOf = (runs: Run[]) => runs.reduce((sum, { start, end }) => sum + end - start, 0);

function joinValues<Values extends Numbers>(sources: Values[], runs: Run[], width = 1): Values {
  const joined = new (sources[1]!.constructor as new (length: number) => Values)(lengthOf(runs) * width);
  let at = 0;
  for (const { source, start, end } of runs) {
    joined.set(sources[source]!.subarray(start * width, end * width), at);
    at += (end - start) * width;
  }
  return joined;
}

/** Also gives the runs of what the offsets point into. */
function joinOffsets(sources: Int32Array[], runs: Run[]): [Int32Array, Run[]] {
  const joined = new Int32Array(lengthOf(runs) + 1);
  let at = 0;
  const inner = runs.map(({ source, start, end }) => {
    const offsets = sources[source]!;
    const shift = joined[at]! - offsets[start]!;
    for (let row = start + 1; row <= end; row++) joined[++at] = offsets[row]! + shift;
    return { source, start: offsets[start]!, end: offsets[end]! };
  });
  return [joined, inner];
}

function joinTexts(kept: TextColumn, changed: TextColumn, runs: Run[]): TextColumn {
  const [offsets, inner] = joinOffsets([kept.offsets, changed.offsets], runs);
  return { offsets, bytes: joinValues([kept.bytes, changed.bytes], inner) };
}

function joinLooks(base: FeatureTable, patch: FeatureTable, runs: Run[]): FeatureTable["looks"] {
  const looks = new LookList();
  const sources = [base, patch].map(({ looks: own, count }) => {
    const places = own?.list.map((look) => looks.indexOf(look)) ?? [];
    if (!own) return new Uint32Array(count);
    return places.every((place, at) => place === at) ? own.indexes : own.indexes.map((index) => places[index]!);
  });
  return { list: looks.list, indexes: joinValues(sources, runs) };
}

/** A changed feature keeps its row, and new ones follow the base. The rows between changes are copied in runs. */
export function applyChanges(base: FeatureTable, changes: Change[]): FeatureTable {
  if (changes.length === 0) return base;
  const latest = latestOf(changes);
  const [features, runs]: [Feature[], Run[]] = [[], []];
  function take(source: Run["source"], start: number, end: number): void {
    const last = runs.at(-1);
    if (last?.source === source && last.end === start) last.end = end;
    else if (end > start) runs.push({ source, start, end });
  }
  const put = (feature: Feature | null | undefined) => feature && take(1, features.length, features.push(feature));

  let next = 0;
  for (const row of rowsInBase(base, latest.keys())) {
    take(0, next, row);
    put(latest.get(base.ids[row]!));
    latest.delete(base.ids[row]!);
    next = row + 1;
  }
  take(0, next, base.count);
  for (const feature of latest.values()) put(feature);

  const names = base.attributes.map(({ name }) => name);
  const patch = tableOfFeatures(features, names);
  const blank = () => ({ offsets: new Int32Array(base.count + 1), bytes: new Uint8Array() });
  const [vertexStarts, vertices] = joinOffsets([base.vertexStarts, patch.vertexStarts], runs);
  return {
    count: vertexStarts.length - 1,
    ids: joinValues([base.ids, patch.ids], runs),
    shapes: joinValues([base.shapes, patch.shapes], runs),
    names: joinTexts(base.names, patch.names, runs),
    codes: joinTexts(base.codes, patch.codes, runs),
    attributes: patch.attributes.map(({ name, values }) => {
      const kept = base.attributes[names.indexOf(name)];
      return { ...kept, name, values: joinTexts(kept?.values ?? blank(), values, runs) };
    }),
    ...((base.looks ?? patch.looks) && { looks: joinLooks(base, patch, runs) }),
    vertexStarts,
    north: joinValues([base.north, patch.north], vertices),
    east: joinValues([base.east, patch.east], vertices),
    height: joinValues([base.height, patch.height], vertices),
    decimals: joinValues([base.decimals, patch.decimals], vertices, 3),
    joins: joinValues([base.joins, patch.joins], vertices),
  };
}
