import type { Shape } from "#core/survey/features.ts";
import { contentOf, findLayer, newestVersion } from "#server/layers/public.ts";
import type { Domain } from "#server/platform/domain.ts";
import { type Route, spaceRoute } from "#server/platform/http/route.ts";
import type { Platform } from "#server/platform/platform.ts";
import { addFeatures, alterFeatures } from "./features.ts";
import { setupRoutes } from "./setup-routes.ts";

/** What is added gets the first of `shapes`. */
function featureRoutes(platform: Platform, kind: "Spots" | "Lines" | "Areas", shapes: Shape[]): Route[] {
  const { db, tasks } = platform;
  const named = ({ body }: { body: { layerId: string } }) => findLayer(db, body.layerId);
  return [
    spaceRoute(
      `list${kind}`,
      ({ query }) => findLayer(db, query.layerId),
      async ({ query: { layerId, ...paging } }) => {
        const version = await newestVersion(db, layerId);
        const input = { content: await contentOf(db, version), shapes, ...paging };
        return { ...(await tasks.runForRequest("listFeatures", input)), versionId: version.id };
      },
    ),
    spaceRoute(`add${kind}`, named, ({ body, user }) => addFeatures(platform, shapes[0]!, body, user.id)),
    spaceRoute(`change${kind}`, named, ({ body, user }) => {
      const asked = body.features.map(({ id, ...fields }) => ({ id, fields }));
      return alterFeatures(platform, shapes, body, asked, user.id);
    }),
    spaceRoute(`delete${kind}`, named, ({ body, user }) => {
      const asked = body.ids.map((id) => ({ id, fields: null }));
      return alterFeatures(platform, shapes, body, asked, user.id);
    }),
  ];
}

/** A layer's features, columns and codes for scripts, over the same edits and versions as the client's. */
export function engineeringDomain(platform: Platform): Domain {
  return {
    routes: [
      ...featureRoutes(platform, "Spots", ["point"]),
      ...featureRoutes(platform, "Lines", ["line", "arc"]),
      ...featureRoutes(platform, "Areas", ["area"]),
      ...setupRoutes(platform),
    ],
  };
}
