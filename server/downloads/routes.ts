import { cutOnRevocation } from "#server/shares/public.ts";
import { cutOnLostAccess } from "#server/spaces/public.ts";
import { STREAM_PATHS } from "#core/contract/endpoint.ts";
import type { ContentFinders, Domain } from "#server/platform/domain.ts";
import { spaceRoute } from "#server/platform/http/route.ts";
import type { Platform } from "#server/platform/platform.ts";
import type { ContentKind } from "#server/platform/signed-addresses.ts";
import { sendContent } from "./send-content.ts";

/** Signed addresses, for whatever the other domains offer as `contents`. */
export function downloadsDomain({ addresses, blobs, events }: Platform, others: Domain[]): Domain {
  const finders: ContentFinders = Object.assign({}, ...others.map(({ contents }) => contents));
  const find = async ({ kind, id }: { kind: ContentKind; id: string }) => finders[kind]?.(id);
  return {
    routes: [
      spaceRoute(
        "getDownloadUrl",
        ({ body }) => find(body),
        ({ body, user, subject }) => ({ ...addresses.sign({ ...body, userId: user.id }), fileName: subject.fileName }),
      ),
    ],
    streams: [
      {
        methods: ["GET"],
        path: `${STREAM_PATHS.signedContent}/:token`,
        async handle(http, gate) {
          const claim = addresses.verify(http.req.param("token")!);
          // A link's addresses stand on its author's right to share.
          const least = claim.kind === "shared" ? "editor" : "viewer";
          if (claim.kind === "shared") cutOnRevocation(events, http, claim.id);
          const content = await gate.admit(claim.userId, await find(claim), least);
          cutOnLostAccess(events, http, claim.userId, content.spaceId, least);
          return sendContent(http, blobs, content);
        },
      },
    ],
  };
}
