import { randomUUID } from "node:crypto";
import { decodeFeatures } from "#core/survey/feature-store.ts";
import { resolveVersion } from "#core/survey/resolve.ts";
import { featuresOf } from "#tests/core/survey/support.ts";
import type { Client } from "./client.ts";

export function spot(id: number, name: string, more = {}) {
  const vertices = [{ north: 3362500.5, east: 541300.25, height: null, decimals: [1, 2, 0] }];
  return { id, feature: { id, shape: "point", name, code: "", attributes: {}, vertices, ...more } };
}

export const editing = (layer, ...changes) => ({
  params: { id: layer.id },
  body: { clientId: randomUUID(), baseVersionId: layer.version.id, changes },
});

/** As the client puts a version together. */
export async function featuresIn(client: Client, { id }: { id: string }) {
  const key = client.shareKey ? "getSharedLayerContent" : "getLayerContent";
  const content = await client.call(key, { params: { id } });
  return featuresOf(resolveVersion({ ...content, base: decodeFeatures(await client.bytesAt(content.baseUrl)) }));
}
