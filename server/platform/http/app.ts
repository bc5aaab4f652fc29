import type { IncomingMessage, ServerResponse } from "node:http";
import { getRequestListener, type HttpBindings } from "@hono/node-server";
import { RESPONSE_ALREADY_SENT } from "@hono/node-server/utils/response";
import { Hono } from "hono";
import { compress } from "hono/compress";
import { pathOf } from "#core/contract/endpoint.ts";
import { ENDPOINTS, type EndpointKey } from "#core/contract/endpoints.ts";
import { ApiError } from "#server/platform/api-error.ts";
import { brandOf } from "#server/platform/brand-of.ts";
import { readSetting } from "#server/platform/database/settings.ts";
import type { Domain } from "#server/platform/domain.ts";
import type { Platform } from "#server/platform/platform.ts";
import { createCallGuard } from "./call-guard.ts";
import { clientFiles } from "./client-files.ts";
import { dispatch } from "./dispatch.ts";
import { errorReply } from "./envelopes.ts";
import { openApiDocument } from "./openapi.ts";
import { traceRequest } from "./request-log.ts";
import type { Gate } from "./route.ts";

export type RequestListener = (request: IncomingMessage, response: ServerResponse) => void;

/** `client` is the built client's folder, or a development server that takes its place. */
export function createApp(
  { config, db }: Platform,
  domains: Domain[],
  gate: Gate,
  client: string | RequestListener,
): RequestListener {
  const app = new Hono<{ Bindings: HttpBindings }>();
  app.onError(errorReply);
  app.notFound((http) => errorReply(new ApiError("notFound"), http));

  const guarded = createCallGuard(config, gate);
  const routes = new Map(domains.flatMap((domain) => domain.routes).map((route) => [route.key, route]));
  for (const key of Object.keys(ENDPOINTS) as EndpointKey[]) {
    const route = routes.get(key);
    if (!route) throw new Error(`No domain serves ${key}`);
    const path = pathOf(ENDPOINTS[key]).replaceAll(/\{(\w+)\}/g, ":$1");
    app.on(
      ENDPOINTS[key].method,
      path,
      guarded(path, (http, guard) => dispatch(route, http, guard)),
    );
  }
  for (const { methods, path, handle } of domains.flatMap((domain) => domain.streams ?? [])) {
    app.on(methods, path, guarded(path, handle));
  }
  app.all("/v1/*", (http) => http.notFound());

  let document: object | undefined;
  app.get("/openapi.json", compress(), (http) => http.json((document ??= openApiDocument(config.regionPrefix))));
  app.get("/healthz", async (http) => {
    const formatVersion = Number(await readSetting(db, "formatVersion"));
    return http.json({ status: "ok", formatVersion }, 200, { "Cache-Control": "no-store" });
  });

  async function outsideOrigins() {
    const { streetMap } = config.client;
    const added = await Promise.all(domains.map(async (domain) => (await domain.outsideOrigins?.()) ?? []));
    return [...(streetMap ? [new URL(streetMap.tiles).origin] : []), ...added.flat()];
  }
  if (typeof client === "string")
    app.route(
      "/",
      clientFiles(client, outsideOrigins, (http) => brandOf(config, http)),
    );
  else {
    app.all("*", ({ env }) => {
      client(env.incoming, env.outgoing);
      return RESPONSE_ALREADY_SENT;
    });
  }

  const listener = getRequestListener(app.fetch, { overrideGlobalObjects: false, autoCleanupIncoming: false });
  const prefix = config.regionPrefix;
  const isHttps = config.publicUrl?.startsWith("https:");
  return (request, response) => {
    traceRequest(request, response);
    // The prefix is optional: a browser learns of it only after its first calls.
    if (prefix && request.url?.startsWith(`${prefix}/`)) request.url = request.url.slice(prefix.length);
    response.setHeader("X-Content-Type-Options", "nosniff");
    response.setHeader("Referrer-Policy", "strict-origin-when-cross-origin");
    if (isHttps) response.setHeader("Strict-Transport-Security", "max-age=31536000");
    // A refused body is read to its end. Hono's own clean-up cuts the connection, and the caller's next request with it.
    response.once("finish", () => request.removeAllListeners("data").resume());
    void listener(request, response);
  };
}
