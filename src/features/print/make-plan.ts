import type { Layer } from "#core/contract/schemas/layers.ts";
import { WGS84 } from "#core/geodesy/known-systems.ts";
import type { MadePlan } from "#machines/print/print-machine.ts";
import { loadTable } from "#src/state/layer-data.ts";
import { isFiltering, queryResult, tableQueryOf, useTableQueries } from "#src/state/table-query.ts";
import type { PlanReply } from "./plan-worker.ts";
import type { PlanOrder } from "./plan/draw-plan.ts";
import type { StoredLayer } from "./plan/styled.ts";

export function useFiltered(layers: Layer[]): Layer[] {
  const queries = useTableQueries();
  return layers.filter(({ id }) => isFiltering(queries[id] ?? {}));
}

async function storedOf({ id, name, style, version }: Layer): Promise<StoredLayer> {
  const table = await loadTable(version);
  const query = tableQueryOf(id);
  const system = version.placement?.system ?? (version.coordinates === "geographic" ? WGS84 : null);
  return { name, style, table, system, shown: isFiltering(query) ? queryResult(table, query, version).mask : null };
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
