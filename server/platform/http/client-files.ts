import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import type { HttpBindings } from "@hono/node-server";
import { serveStatic } from "@hono/node-server/serve-static";
import { Hono } from "hono";
import { html } from "hono/html";
import { PLAIN_BRAND } from "#core/contract/brands.ts";
import type { Brand } from "#core/contract/schemas/brands.ts";
import type { Http } from "./route.ts";

/** The token is in the page's storage, so no script but ours may run, and nothing may leave but for a basemap's host. */
function securityPolicy(origins: string[]): string {
  const tiles = [...new Set(origins)].map((origin) => ` ${origin}`).join("");
  return [
    "default-src 'self'",
    "script-src 'self' 'wasm-unsafe-eval'",
    "style-src 'self' 'unsafe-inline'",
    "img-src 'self' data: blob:",
    "font-src 'self' data:",
    `connect-src 'self'${tiles}`,
    "worker-src 'self'",
    "object-src 'none'",
    "base-uri 'none'",
    "form-action 'self'",
    "frame-ancestors 'none'",
  ].join("; ");
}

/** So that the tab, and the preview of a link, show the brand before any script has run. */
async function branded(page: string, { name, logo }: Brand): Promise<string> {
  const [title, icon] = [await html`<title>${name}</title>`, await html`href="${logo}"`];
  return page
    .replace(`<title>${PLAIN_BRAND.name}</title>`, () => title.toString())
    .replace(`href="${PLAIN_BRAND.logo}"`, () => icon.toString());
}

/** The built client. Any path that is no file gets the page, and the client's router takes it from there. */
export function clientFiles(root: string, outsideOrigins: () => Promise<string[]>, brandOf: (http: Http) => Brand) {
  const app = new Hono<{ Bindings: HttpBindings }>();
  if (!existsSync(join(root, "index.html"))) {
    return app.get("*", (http) => http.text("The web client is not built. Run `npm run build`, then restart.", 503));
  }

  app.use(async (http, next) => {
    await next();
    const hashed = http.res.ok && http.req.path.startsWith("/assets/");
    http.header("Cache-Control", hashed ? "public, max-age=31536000, immutable" : "no-cache");
    http.header("Vary", "Accept-Encoding");
    http.header("Content-Security-Policy", securityPolicy(await outsideOrigins()));
  });
  const page = async (http: Http) =>
    http.html(await branded(await readFile(join(root, "index.html"), "utf8"), brandOf(http)));
  app.get("/", page);
  app.get("*", serveStatic({ root, precompressed: true }));
  app.get("/assets/*", (http) => http.text("Not found", 404));
  return app.get("*", page);
}
