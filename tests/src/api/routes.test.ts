import { build } from "vite";
import { expect, it } from "vitest";
import { inlineRoutes } from "/scripts/inline-routes.ts";

it("builds the route table without the schemas", async () => {
  const [{ output }] = await build({
    configFile: false,
    logLevel: "silent",
    plugins: [inlineRoutes()],
    build: { write: false, lib: { entry: "src/api/routes.ts", formats: ["es"] } },
  });
  const { ROUTES } = await import(`data:text/javascript,${encodeURIComponent(output[0].code)}`);
  expect(output[0].moduleIds).toHaveLength(1);
  expect(ROUTES.getClientEnvironment).toEqual({ method: "GET", area: "config", path: "client-envs/actions/code" });
});
