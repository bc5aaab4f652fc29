import { Refusal } from "#core/geodesy/refusal.ts";
import { featureAt } from "#core/survey/feature-table.ts";
import { COMPUTED, type Feature, type Vertex } from "#core/survey/features.ts";
import { type Change, type LayerSetup, NO_SETUP, type Step } from "#core/survey/layer.ts";
import { resolveVersion } from "#core/survey/resolve.ts";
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

/** A number that the edit left alone takes back its stored digits, which subtracting the shift would blur. */
function beforeSteps(vertices: Vertex[], shift: number[], stored: Vertex[], shown: Vertex[]): Vertex[] {
  const kept = AXES.map((axis) => new Map(shown.map((vertex, at) => [vertex[axis], stored[at]!])));
  return vertices.map((vertex) => {
    const moved = { ...vertex, decimals: [...(vertex.decimals ?? [COMPUTED, COMPUTED, COMPUTED])] } as Required<Vertex>;
    AXES.forEach((axis, i) => {
      const [value, was] = [vertex[axis], kept[i]!.get(vertex[axis])];
      if (shift[i] === 0 || value === null) return;
      moved[axis] = was?.[axis] ?? value - shift[i]!;
      moved.decimals[i] = was?.decimals?.[i] ?? COMPUTED;
    });
    return moved;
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
  const reaches = steps.map(({ featureIds }) => featureIds && new Set(featureIds));
  // A new feature stands in for its earlier self: one copied from the map comes with its code's look.
  const earlier = changes.flatMap(({ id, feature }) =>
    feature ? (stored.get(id) ?? { ...feature, id, look: undefined }) : [],
  );
  const shown = steps.length > 0 || setup.codeSet ? shownFeatures(earlier, presentation) : earlier;

  let next = 0;
  return changes.map(({ id, feature }) => {
    if (!feature) return { id, feature };
    const [was, wasShown, exists] = [earlier[next]!, shown[next++]!, stored.has(id)];
    const own = steps.filter((_, at) => reaches[at]?.has(id) ?? true);
    const shift = AXES.map((axis) => own.reduce((sum, step) => sum + step[axis], 0));
    const vertices =
      own.length > 0
        ? beforeSteps(feature.vertices, shift, was.vertices, exists ? wasShown.vertices : [])
        : feature.vertices;
    const look = isSameLook(feature.look, wasShown.look) ? was.look : feature.look;
    const attributes = byKey(feature.attributes, setup, stored.get(id));
    const { shape, name, code } = feature;
    return { id, feature: { id, shape, name, code, attributes, vertices, ...(look && { look }) } };
  });
}
