import { verifyPassword } from "better-auth/crypto";
import { RATE_LIMITS } from "#core/contract/limits.ts";
import { findFile, listEntries, readItems } from "#server/files/public.ts";
import { listedPartNames } from "#server/layers/public.ts";
import { ApiError, found } from "#server/platform/api-error.ts";
import { Attempts, callerOf } from "#server/platform/attempts.ts";
import { fromJson } from "#server/platform/database/db.ts";
import { guestRoute, publicRoute, type Route, visitorRoute } from "#server/platform/http/route.ts";
import { mapPage, pageFrom } from "#server/platform/paging.ts";
import type { Platform } from "#server/platform/platform.ts";
import { keyOf, openShare } from "./admission.ts";
import { sharedContent, signShared, storedIndexOf, type Wanted } from "./contents.ts";
import { sharedPhoto } from "./photos.ts";
import { saveCopy } from "./save-copy.ts";
import { sharedItem, sharedLayerAt, sharedLayers, sharedProject } from "./scope.ts";

export function visitRoutes(platform: Platform): Route[] {
  const { db, config, secret } = platform;
  const [byCaller, byLink] = [new Attempts(), new Attempts(RATE_LIMITS.guessesPerLink)];
  return [
    publicRoute("unlockShare", async ({ body: { token, password }, http }) => {
      const share = await openShare(db, "token", token);
      if (share.passwordHash !== null) {
        const caller = `${share.id} ${callerOf(http, config)}`;
        byCaller.begin(caller);
        byLink.begin(share.id);
        if (!(await verifyPassword({ hash: share.passwordHash, password }))) throw new ApiError("sharePasswordWrong");
        byCaller.refund(caller);
        byLink.refund(share.id);
      }
      return { key: keyOf(share, secret) };
    }),
    visitorRoute("getVisit", async ({ link: { kind, subjectId, rights, expiresAt, selection, createdAt } }) => ({
      kind,
      subjectId,
      name: found((await readItems(db, [subjectId]))[0]).name,
      rights,
      expiresAt,
      frozenAt: fromJson(selection)?.frozen ? createdAt : null,
      size: (await findFile(db, subjectId))?.size ?? null,
    })),
    visitorRoute("getSharedProject", ({ link }) => sharedProject(db, link)),
    visitorRoute("listSharedLayers", async ({ link, query }) => pageFrom(await sharedLayers(db, link), query)),
    visitorRoute("getSharedLayerContent", async ({ link, params, language }) => {
      const { id, baseId } = (await sharedLayerAt(db, link, params.id)).version;
      const addressOf = (kind: Wanted[0], of = id) => signShared(platform, link, [kind, of, language]).url;
      // A surface's notes name layers that the link may leave out.
      const names = (await listedPartNames(db, baseId)).filter((name) => name !== "notes");
      const partUrls =
        names.length > 0
          ? Object.fromEntries(names.map((name) => [name, addressOf("part", `${id}/${name}`)]))
          : undefined;
      const indexUrl = (await storedIndexOf(platform, id)) ? addressOf("index") : null;
      return { baseUrl: addressOf("features"), indexUrl, partUrls, changes: [], steps: [] };
    }),
    visitorRoute("listSharedEntries", async ({ link, params, query }) => {
      const folder = await sharedItem(db, link, params.id, "folder");
      const asked = { ...query, folderId: folder.id, sort: "name", order: "ascending" } as const;
      // No project lies in a folder that can be shared.
      const entries = await listEntries(db, asked, async () => new Map());
      return mapPage(entries, ({ id, name, version, updatedAt }) => ({
        id,
        name,
        size: version?.size ?? null,
        updatedAt,
      }));
    }),
    visitorRoute("getSharedUrl", async ({ link, body, language }) => {
      const wanted: Wanted = [body.kind, body.id, language];
      const { fileName } = await sharedContent(platform, link, wanted);
      return { ...signShared(platform, link, wanted), fileName };
    }),
    visitorRoute("findSharedPhoto", async ({ link, params, query: { cell }, language }) => {
      const photo = await sharedPhoto(platform, link, params.id, cell);
      if (!photo) return { state: "missing" as const };
      const { url } = signShared(platform, link, ["photo", `${params.id}/${encodeURIComponent(cell)}`, language]);
      return { state: "found" as const, name: photo.name, size: photo.size, url };
    }),
    guestRoute("saveSharedCopy", async ({ link, user, language }) => ({
      folderId: await saveCopy(platform, link, user.id, language),
    })),
  ];
}
