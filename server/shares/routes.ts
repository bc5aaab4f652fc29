import { findItems } from "#server/files/public.ts";
import type { Tx } from "#server/platform/database/db.ts";
import type { Domain } from "#server/platform/domain.ts";
import { type Http, spaceRoute } from "#server/platform/http/route.ts";
import { mapPage, type Paging, selectPage } from "#server/platform/paging.ts";
import type { Platform } from "#server/platform/platform.ts";
import { allShares } from "./admission.ts";
import { findShared } from "./contents.ts";
import { expireRenditions } from "./renditions.ts";
import { createShare, removeShares, shareOf } from "./shares.ts";
import { visitRoutes } from "./visit-routes.ts";

const forgetSubject = (tx: Tx, id: string) => removeShares(tx, "subjectId", id);

export function sharesDomain(platform: Platform): Domain {
  const { db, transact } = platform;
  const findItem = async (id: string) => (await findItems(db, [id]))?.items[0];

  async function list(by: "spaceId" | "subjectId", value: string, paging: Paging, http: Http) {
    const rows = await selectPage(allShares(db).where(by, "=", value).orderBy("createdAt", "desc"), paging);
    return mapPage(rows, (row) => shareOf(platform, http, row));
  }

  return {
    routes: [
      spaceRoute(
        "createShare",
        ({ body }) => findItem(body.subjectId),
        async ({ subject, body, user, http }) =>
          shareOf(platform, http, await createShare(platform, subject, body, user.id)),
      ),
      spaceRoute(
        "listShares",
        async ({ query }) => query,
        ({ query, http }) => list("spaceId", query.spaceId, query, http),
      ),
      spaceRoute(
        "listSharesOf",
        ({ query }) => findItem(query.fid),
        ({ query, http }) => list("subjectId", query.fid, query, http),
      ),
      spaceRoute(
        "revokeShare",
        ({ params }) => allShares(db).where("id", "=", params.id).executeTakeFirst(),
        ({ subject }) => transact((tx) => removeShares(tx, "id", subject.id)),
      ),
      ...visitRoutes(platform),
    ],
    contents: { shared: (claimed) => findShared(platform, claimed) },
    letGo: { file: forgetSubject, folder: forgetSubject, space: (tx, id) => removeShares(tx, "spaceId", id) },
    sweep: () => transact(expireRenditions),
  };
}
