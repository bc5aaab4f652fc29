import { Refusal } from "#core/geodesy/refusal.ts";
import { featureAt } from "#core/survey/feature-table.ts";
import { COMPUTED, type Feature, type Vertex } from "#core/survey/features.ts";
import { type Change, type LayerSetup, NO_SETUP, type Step } from "#core/survey/layer.ts";
import { resolveVersion } from "#core/survey/resolve.ts";
import { reverseSteps } from "#core/survey/steps/apply-step.ts";
import { isConversion } from "#core/survey/steps/step.ts";
import { tableOfFeatures } from "./apply-changes.ts";
import { quoted } from "./checks.ts";
import { isSameLook } from "./merge.ts";

// A feature is stored before the correction steps, with its values by key and without its code's look.
// It is shown after them, with its values by name and with that look.

interface Presentation {
  steps: Step[];
  setup?: LayerSetup;
}

const AXES = ["north", "east", "height"] as const;

export function shownFeatures(stored: Feature[], { steps, setup }: Presentation): Feature[] {
  const table = resolveVersion({ base: tableOfFeatures(stored), changes: [], steps, setup });
  return stored.map((_, row) => featureAt(table, row));
}

/**
 * A number that the edit left alone takes back its stored digits, which reversing the steps would blur. Under a
 * conversion each number depends on the others, so it counts as left alone only together with them.
 */
function beforeSteps(edited: Feature, reversed: Vertex[], stored: Vertex[], shown: Vertex[], isCoupled: boolean) {
  const keyOf = (vertex: Vertex, axis: (typeof AXES)[number]) =>
    isCoupled ? `${vertex.north} ${vertex.east} ${axis === "height" ? vertex.height : ""}` : vertex[axis];
  const kept = AXES.map((axis) => new Map(shown.map((vertex, at) => [keyOf(vertex, axis), stored[at]!])));
  return edited.vertices.map((vertex, at): Vertex => {
    const sources = AXES.map((axis, i) => {
      const isUntouched = vertex[axis] !== null && reversed[at]![axis] === vertex[axis];
      return isUntouched ? vertex : (kept[i]!.get(keyOf(vertex, axis)) ?? reversed[at]!);
    }) as [Vertex, Vertex, Vertex];
    const [{ north }, { east }, { height }] = sources;
    if (Number.isNaN(north + east) || (height === null && vertex.height !== null && sources[2] === reversed[at]))
      throw new Refusal("editUnderStep", { feature: quoted(edited.name) || `#${edited.id}` });
    const decimals = sources.map((source, i) => source.decimals?.[i] ?? COMPUTED) as Vertex["decimals"];
    return { ...vertex, north, east, height, decimals };
  });
}

function byKey(named: Feature["attributes"], { columns, dropped = [] }: LayerSetup, stored?: Feature) {
  if (!columns) return named;
  const entries = Object.entries(named).flatMap(([name, value]): [string, string][] => {
    const key = columns.find((column) => column.name === name)?.key;
    if (key === undefined && value !== "") throw new Refusal("columnNotInLayer", { column: quoted(name) });
    return key === undefined || value === "" ? [] : [[key, value]];
  });
  // A dropped column can be brought back, so its values stay with the feature.
  const unseen = Object.entries(stored?.attributes ?? {}).filter(([key, value]) => value && dropped.includes(key));
  return Object.fromEntries([...entries, ...unseen]);
}

/** Changes to shown features, as they are to be stored. `stored` has those of them that exist. */
export function storedChanges(changes: Change[], stored: Map<number, Feature>, presentation: Presentation): Change[] {
  const { steps, setup = NO_SETUP } = presentation;
  // A new feature stands in for its earlier self: one copied from the map comes with its code's look.
  const earlier = changes.flatMap(({ id, feature }) =>
    feature ? (stored.get(id) ?? { ...feature, id, look: undefined }) : [],
  );
  const shown = steps.length > 0 || setup.codeSet ? shownFeatures(earlier, presentation) : earlier;
  const keyed = changes.flatMap(({ id, feature }) =>
    feature ? { ...feature, id, attributes: byKey(feature.attributes, setup, stored.get(id)) } : [],
  );
  const reversed = steps.length > 0 && reverseSteps(tableOfFeatures(keyed), steps);
  const isCoupled = steps.some(isConversion);

  let next = 0;
  return changes.map(({ id, feature: given }) => {
    if (!given) return { id, feature: given };
    const row = next++;
    const [feature, was, wasShown] = [keyed[row]!, earlier[row]!, shown[row]!];
    const seen = stored.has(id) ? wasShown.vertices : [];
    const vertices = reversed
      ? beforeSteps(feature, featureAt(reversed, row).vertices, was.vertices, seen, isCoupled)
      : feature.vertices;
    const look = isSameLook(feature.look, wasShown.look) ? was.look : feature.look;
    const { shape, name, code, attributes } = feature;
    return { id, feature: { id, shape, name, code, attributes, vertices, ...(look && { look }) } };
  });
}
