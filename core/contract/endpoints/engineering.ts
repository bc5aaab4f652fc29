import { z } from "zod";
import type { Endpoint } from "#core/contract/endpoint.ts";
import { LIMITS } from "#core/contract/limits.ts";
import { id, pageOf } from "#core/contract/schemas/common.ts";
import {
  additions,
  alterations,
  codePage,
  codeRule,
  deletions,
  featurePage,
  listing,
  newColumn,
  written,
} from "#core/contract/schemas/engineering.ts";
import { layer, layerColumn } from "#core/contract/schemas/layers.ts";

function featureEndpoints(kind: "spots" | "lines" | "areas") {
  const path = `engineering-${kind}`;
  const write = { area: "survey", path, access: "editor", bodyBytes: LIMITS.featureBodyBytes, reply: written } as const;
  return {
    list: {
      method: "GET",
      area: "survey",
      path,
      summary: `A layer's ${kind}, as they are shown`,
      access: "viewer",
      query: listing,
      reply: featurePage,
    },
    add: { ...write, method: "POST", summary: `Add ${kind} to a layer, as one edit`, body: additions },
    change: { ...write, method: "PATCH", summary: `Change some fields of ${kind}, as one edit`, body: alterations },
    remove: {
      ...write,
      method: "POST",
      path: `${path}/actions/delete-ids`,
      summary: `Delete ${kind}, as one edit`,
      body: deletions,
    },
  } as const;
}

const [spots, lines, areas] = [featureEndpoints("spots"), featureEndpoints("lines"), featureEndpoints("areas")];
const column = { area: "survey", path: "engineering-layer/column", access: "editor", reply: layer } as const;
const code = { area: "survey", path: "engineering-layer/code-v1-type", access: "editor", reply: layer } as const;

export const engineeringEndpoints = {
  listSpots: spots.list,
  addSpots: spots.add,
  changeSpots: spots.change,
  deleteSpots: spots.remove,
  listLines: lines.list,
  addLines: lines.add,
  changeLines: lines.change,
  deleteLines: lines.remove,
  listAreas: areas.list,
  addAreas: areas.add,
  changeAreas: areas.change,
  deleteAreas: areas.remove,
  listColumns: {
    ...column,
    method: "GET",
    summary: "A layer's columns, in order",
    access: "viewer",
    query: listing,
    reply: pageOf(layerColumn),
  },
  addColumn: {
    ...column,
    method: "POST",
    summary: "Add a column after the last",
    body: z.strictObject({ layerId: id, column: newColumn }),
  },
  changeColumn: {
    ...column,
    method: "PATCH",
    summary: "Rename or retype a column, or give it other choices",
    body: z.strictObject({ layerId: id, name: z.string(), column: newColumn.partial() }),
  },
  deleteColumn: {
    ...column,
    method: "DELETE",
    summary: "Drop a column; its values stay in the history",
    query: z.object({ layerId: id, name: z.string() }),
  },
  listCodeTypes: {
    ...code,
    method: "GET",
    summary: "The codes of a layer's code set, and how often each is used",
    access: "viewer",
    query: listing,
    reply: codePage,
  },
  putCodeType: {
    ...code,
    method: "PUT",
    summary: "Add a code to a layer's code set, or replace it",
    body: z.strictObject({ layerId: id, rule: codeRule }),
  },
  deleteCodeType: {
    ...code,
    method: "DELETE",
    summary: "Take a code out of a layer's code set",
    query: z.object({ layerId: id, code: z.string() }),
  },
} as const satisfies Record<string, Endpoint>;
