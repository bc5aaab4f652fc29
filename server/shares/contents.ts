import type { Language } from "#core/contract/languages.ts";
import { previewKindOf } from "#core/contract/previews.ts";
import { PHOTO_PART } from "#core/survey/photos/task.ts";
import { findFile, zipOf } from "#server/files/public.ts";
import { indexOf, readPart, readVersion } from "#server/layers/public.ts";
import { found } from "#server/platform/api-error.ts";
import type { Content } from "#server/platform/domain.ts";
import type { EventBus } from "#server/platform/events.ts";
import type { Http } from "#server/platform/http/route.ts";
import type { Platform } from "#server/platform/platform.ts";
import { checkMayDownload, openShare } from "./admission.ts";
import { sharedPhoto } from "./photos.ts";
import { downloadOf, featuresOf } from "./renditions.ts";
import { sharedItem, sharedLayerAt } from "./scope.ts";
import type { ShareRow } from "./tables.ts";

export type Wanted = [
  kind: "preview" | "file" | "zip" | "points" | "features" | "index" | "photo" | "part",
  id: string,
  language: Language,
];

/** The stored index, which fits only a version that is its bare base. */
export async function storedIndexOf({ db }: Platform, versionId: string) {
  const version = found(await readVersion(db, versionId));
  return version.editId === null && version.steps === "[]" ? indexOf(db, version) : undefined;
}

export async function sharedContent(
  platform: Platform,
  share: ShareRow,
  [kind, id, language]: Wanted,
): Promise<Content> {
  const { db } = platform;
  const { spaceId } = share;
  if (kind === "file" || kind === "zip" || kind === "points") checkMayDownload(share);
  if (kind === "zip") return found(await zipOf(db, [(await sharedItem(db, share, id, "folder")).id]));
  if (kind === "file" || kind === "preview") {
    const file = found(await findFile(db, (await sharedItem(db, share, id, "file")).id));
    if (!previewKindOf(file.name)) checkMayDownload(share);
    return { spaceId, blob: file, fileName: file.name, inline: kind === "preview" };
  }
  if (kind === "photo") {
    const [versionId, cell] = id.split("/") as [string, string];
    const photo = found(await sharedPhoto(platform, share, versionId, decodeURIComponent(cell)));
    return { spaceId, blob: photo, fileName: photo.name, inline: true };
  }
  if (kind === "part") {
    const [versionId, name] = id.split("/") as [string, string];
    const { version } = await sharedLayerAt(db, share, versionId);
    const part = name.startsWith(PHOTO_PART) ? undefined : await readPart(db, version.baseId, name);
    return { spaceId, blob: found(part), fileName: name };
  }
  const layer = await sharedLayerAt(db, share, id);
  if (kind === "index") return { spaceId, blob: found(await storedIndexOf(platform, id)), fileName: "index.kdbush" };
  if (kind === "features") return { spaceId, blob: await featuresOf(platform, layer), fileName: "features.arrows" };
  const { name, blob } = await downloadOf(platform, layer, language);
  return { spaceId, blob, fileName: name };
}

/** The address names the link, which is asked again at each request and so takes its addresses with it. */
export function signShared({ addresses }: Platform, { id, createdBy }: ShareRow, wanted: Wanted) {
  return addresses.sign({ kind: "shared", id: [id, ...wanted].join(" "), userId: createdBy });
}

export async function findShared(platform: Platform, claimed: string): Promise<Content> {
  const [shareId, ...wanted] = claimed.split(" ") as [string, ...Wanted];
  return sharedContent(platform, await openShare(platform.db, "id", shareId), wanted);
}

/** A link never changes, so any news of one that is in use is its revocation. */
export function cutOnRevocation(events: EventBus, { env: { outgoing } }: Http, claimed: string): void {
  if (outgoing.destroyed) return;
  const unsubscribe = events.subscribe(({ subject, id }) => {
    if (subject === "share" && claimed.startsWith(id)) outgoing.destroy();
  });
  outgoing.once("close", unsubscribe);
}
