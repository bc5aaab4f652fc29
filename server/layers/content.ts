import type { ValidInput } from "#core/contract/endpoints.ts";
import type { BlobRef } from "#server/platform/blobs/blob-store.ts";
import { type Db, fromJson } from "#server/platform/database/db.ts";
import type { Domain } from "#server/platform/domain.ts";
import type { Platform } from "#server/platform/platform.ts";
import { changesFor } from "./edit-chain.ts";
import { findLayer, setupOf } from "./layers.ts";
import { listedPartNames, readPart } from "./parts.ts";
import { indexOf, readIndex } from "./spatial-indexes.ts";
import type { VersionRow } from "./tables.ts";
import { readBase, readVersion } from "./versions.ts";

/** What a client needs to draw a version. The addresses lead to `layerContents`. */
export async function describeContent(
  { db, addresses }: Platform,
  version: VersionRow,
  query: ValidInput<"getLayerContent">["query"],
  userId: string,
) {
  const held = query.since ? await readVersion(db, query.since) : undefined;
  const index = await indexOf(db, version);
  const partUrls = (await listedPartNames(db, version.baseId)).map((name) => [
    name,
    addresses.sign({ kind: "layer-part", id: `${version.baseId} ${name}`, userId }).url,
  ]);
  return {
    ...(partUrls.length > 0 && { partUrls: Object.fromEntries(partUrls) }),
    baseUrl: addresses.sign({ kind: "layer-base", id: version.baseId, userId }).url,
    indexUrl: index ? addresses.sign({ kind: "spatial-index", id: index.id, userId }).url : null,
    ...(await changesFor(db, version, held, query.changes)),
    steps: fromJson(version.steps),
    setup: setupOf(version),
  };
}

export function layerContents(db: Db): Domain["contents"] {
  async function layerContent(blob: (BlobRef & { layerId: string }) | undefined, fileName: string) {
    const layer = blob && (await findLayer(db, blob.layerId));
    return layer && { spaceId: layer.spaceId, blob, fileName };
  }

  return {
    "layer-base": async (id) => layerContent(await readBase(db, id), "features.arrows"),
    async "layer-part"(id) {
      const [baseId, name] = id.split(" ") as [string, string];
      const [base, part] = [await readBase(db, baseId), await readPart(db, baseId, name)];
      return layerContent(base && part && { ...part, layerId: base.layerId }, name);
    },
    "spatial-index": async (id) => layerContent(await readIndex(db, id), "index.kdbush"),
  };
}
