import type { Layer } from "#core/contract/schemas/layers.ts";
import type { FeatureTable } from "#core/survey/features.ts";
import { rejectedRows } from "#core/survey/quality/decisions.ts";
import { classesOf } from "#core/survey/style/classes.ts";
import type { MadePlan } from "#machines/print/print-machine.ts";
import { i18n } from "#src/i18n/i18n.ts";
import type { DrawnLayer } from "#src/map/use-drawn-layers.ts";
import type { Content } from "#src/state/contents.ts";
import { isOutlined } from "#src/state/project.ts";
import { rampOf, rampText } from "#src/ui/bulk/BulkLook.tsx";
import { tableColumns } from "#src/ui/cells/table-columns.ts";
import { classTitle } from "#src/ui/class-title.ts";
import { rulerOfLayer } from "#src/ui/coordinates.ts";
import type { PlanReply } from "./plan-worker.ts";
import type { PlanOrder } from "./plan/draw-plan.ts";
import type { StoredLayer } from "./plan/styled.ts";

function classesIn(table: FeatureTable, { style: { colouring }, version }: Layer): StoredLayer["classes"] {
  const list = classesOf(table, colouring, rulerOfLayer(version))?.list;
  if (!list || !colouring || !("column" in colouring)) return null;
  const column = tableColumns(i18n.t, version, table).find(({ key }) => key === colouring.column);
  const names = list.map((each) =>
    each.kind === "value" ? (column?.label(each.value) ?? each.value) : classTitle(i18n.t, each, list),
  );
  return { column: column?.title ?? "", names };
}

function roadPartsIn({ looks }: FeatureTable): Record<string, string> {
  const groups = looks?.list.flatMap(({ group }) => group ?? []) ?? [];
  return Object.fromEntries(groups.map((group) => [group, i18n.t(`print.roadPart.${group}`, { defaultValue: group })]));
}

/** A row for each colour of a picture's ramp, the highest first. */
function keyOf(content: Content | undefined): StoredLayer["key"] {
  const ramp = content && rampOf(content);
  if (!ramp) return [];
  const [low, high] = ramp.range;
  const valueAt = (nth: number) => low + (high - low) * (nth / (ramp.stops.length - 1));
  return ramp.stops.map((colour, nth) => ({ colour, text: rampText(i18n.t, ramp, valueAt(nth)) })).toReversed();
}

/** What the map shows of a layer, which must have its table. */
function storedOf({ layer, table, shapes, shown }: DrawnLayer, painted: Content[]): StoredLayer {
  const { name, style, version } = layer;
  const isShown = shapes?.isShown ?? ((row: number) => shown?.[table!.vertexStarts[row]!] !== 0);
  const rejected = rejectedRows(table!);
  return {
    name,
    style,
    table: table!,
    space: rulerOfLayer(version),
    shown: new Uint8Array(table!.count).map((_, row) => Number(isShown(row) && !rejected.has(row))),
    classes: classesIn(table!, layer),
    rules: version.setup.codeSet?.rules ?? [],
    ...(layer.kind === "road" && { groupNames: roadPartsIn(table!) }),
    key:
      isOutlined(layer) || layer.kind === "surface"
        ? keyOf(painted.find((content) => content.layer.id === layer.id))
        : null,
  };
}

/** In a worker, so that a large drawing leaves the page alive and can be cancelled. */
export async function makePlan(
  order: PlanOrder<DrawnLayer>,
  painted: Content[],
  signal: AbortSignal,
): Promise<MadePlan> {
  signal.throwIfAborted();
  const layers = order.layers.map((layer) => storedOf(layer, painted));
  const worker = new Worker(new URL("./plan-worker.ts", import.meta.url), { type: "module" });
  const reply = await new Promise<PlanReply>((resolve) => {
    signal.addEventListener("abort", () => resolve({ error: "" }));
    worker.addEventListener("error", ({ message }) => resolve({ error: message }));
    worker.addEventListener("message", ({ data }: MessageEvent<PlanReply>) => resolve(data));
    worker.postMessage({ ...order, layers });
  }).finally(() => worker.terminate());
  if ("error" in reply) throw new Error(reply.error);
  const { project, title } = order.words.block;
  return { ...reply, name: `${project[1]} - ${title} 1-${order.placing.scale}.pdf` };
}
