import type { Plugin } from "vite";
import { ENDPOINTS } from "#core/contract/endpoints.ts";

/** The client needs only each endpoint's method and path, so its first load is spared zod and every schema. */
export function inlineRoutes(): Plugin {
  const routes = Object.entries(ENDPOINTS).map(([key, { method, area, path }]) => [key, { method, area, path }]);
  return {
    name: "inline-routes",
    apply: "build",
    load: {
      filter: { id: /\/src\/api\/routes\.ts$/ },
      handler: () => `export const ROUTES = ${JSON.stringify(Object.fromEntries(routes))};`,
    },
  };
}
