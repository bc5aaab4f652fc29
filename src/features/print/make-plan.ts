import type { Layer } from "#core/contract/schemas/layers.ts";
import type { FeatureTable } from "#core/survey/features.ts";
import { classesOf } from "#core/survey/style/classes.ts";
import type { MadePlan } from "#machines/print/print-machine.ts";
import { i18n } from "#src/i18n/i18n.ts";
import { loadTable } from "#src/state/layer-data.ts";
import { isFiltering, queryResult, tableQueryOf, useTableQueries } from "#src/state/table-query.ts";
import { rulerOfLayer } from "#src/ui/coordinates.ts";
import type { PlanReply } from "./plan-worker.ts";
import type { PlanOrder } from "./plan/draw-plan.ts";
import type { StoredLayer } from "./plan/styled.ts";

export function useFiltered(layers: Layer[]): Layer[] {
  const queries = useTableQueries();
  return layers.filter(({ id }) => isFiltering(queries[id] ?? {}));
}

function classesIn(table: FeatureTable, { style: { colouring }, version }: Layer): StoredLayer["classes"] {
  const list = classesOf(table, colouring, rulerOfLayer(version))?.list;
  if (!list || !colouring || !("column" in colouring)) return null;
  const column = colouring.column.replace("attribute:", "");
  const number = (value: number) => Number(value.toPrecision(12)).toString();
  const names = list.map((each) => {
    if (each.kind === "range") return `${number(each.from)} … ${number(each.to)}`;
    return each.kind === "value" ? each.value : i18n.t(`print.class.${each.kind}`);
  });
  return { column, names };
}

async function storedOf(layer: Layer): Promise<StoredLayer> {
  const { id, name, style, version } = layer;
  const table = await loadTable(version);
  const query = tableQueryOf(id);
  return {
    name,
    style,
    table,
    space: rulerOfLayer(version),
    shown: isFiltering(query) ? queryResult(table, query, version).mask : null,
    classes: classesIn(table, layer),
    rules: version.setup.codeSet?.rules ?? [],
  };
}

/** In a worker, so that a large drawing leaves the page alive and can be cancelled. */
export async function makePlan(order: PlanOrder<Layer>, signal: AbortSignal): Promise<MadePlan> {
  const layers = await Promise.all(order.layers.map(storedOf));
  signal.throwIfAborted();
  const worker = new Worker(new URL("./plan-worker.ts", import.meta.url), { type: "module" });
  const reply = await new Promise<PlanReply>((resolve) => {
    signal.addEventListener("abort", () => resolve({ error: "" }));
    worker.addEventListener("error", ({ message = "" }) => resolve({ error: message }));
    worker.addEventListener("message", ({ data }: MessageEvent<PlanReply>) => resolve(data));
    worker.postMessage({ ...order, layers });
  }).finally(() => worker.terminate());
  if ("error" in reply) throw new Error(reply.error);
  const { project, title } = order.words.block;
  return { ...reply, name: `${project[1]} - ${title} 1-${order.placing.scale}.pdf` };
}
