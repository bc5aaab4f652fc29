import { SHORT_TYPE_CODES } from "#core/contract/brands.ts";
import type { BrandSettings } from "./config-brands.ts";
import type { Config } from "./config.ts";
import type { Http } from "./http/route.ts";

/** The host name decides. At any other host, the id that the client was built with does, and then its code. */
export function brandOf(
  { brands, plainBrand }: Config,
  http: Http,
  asked: { code?: string; id?: string } = {},
): BrandSettings {
  const { hostname } = new URL(http.req.url);
  return (
    brands.find(({ hosts }) => hosts.includes(hostname)) ??
    brands.find(({ ids }) => ids.includes(Number(asked.id))) ??
    brands.find(({ code }) => code === asked.code) ??
    brands.find(({ hosts, ids }) => hosts.length + ids.length === 0) ?? {
      ...plainBrand,
      code: Object.values(SHORT_TYPE_CODES).find((code) => code === asked.code) ?? plainBrand.code,
    }
  );
}
