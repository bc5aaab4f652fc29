import { BRAND_LOGOS } from "#core/contract/brands.ts";
import { STREAM_PATHS } from "#core/contract/endpoint.ts";
import { ApiError, found } from "#server/platform/api-error.ts";
import { brandOf } from "#server/platform/brand-of.ts";
import type { Domain } from "#server/platform/domain.ts";
import { type Http, publicRoute } from "#server/platform/http/route.ts";
import { pageFrom } from "#server/platform/paging.ts";
import type { Platform } from "#server/platform/platform.ts";

export function brandsDomain({ config }: Platform): Domain {
  async function sendLogo(http: Http): Promise<Response> {
    const { type, bytes } = found(config.brands.find(({ code }) => code === http.req.param("code"))?.logoFile);
    return http.body(bytes, 200, {
      "Content-Type": type,
      "Cache-Control": "public, max-age=86400",
      // An SVG that is opened by itself could run a script beside the stored token.
      "Content-Security-Policy": "default-src 'none'; style-src 'unsafe-inline'; img-src data:; sandbox",
    });
  }

  async function sendTexts(http: Http): Promise<Response> {
    return http.json(brandOf(config, http, http.req.query()).texts, 200, { "Cache-Control": "no-cache" });
  }

  return {
    routes: [
      publicRoute("getClientEnvironment", ({ http, query }) => {
        const { code, name, logo, colour, supportPhone, clientId, ssoUrl, locationCenterCode } = brandOf(
          config,
          http,
          query,
        );
        return {
          brand: { code, name, logo, colour, supportPhone },
          clientId,
          ssoUrl,
          locationCenterCode,
          ...config.client,
        };
      }),
      publicRoute("selectDictionary", ({ query }) => pageFrom(config.regions, query)),
      publicRoute("changeCurrentRegion", ({ body: { prefix } }) => {
        // Behind a prefix that is not its own, a server would hand out upload and download addresses in another region.
        if (prefix && prefix !== config.regionPrefix) throw new ApiError("regionNotServed", { prefix });
        return { prefix };
      }),
    ],
    streams: [
      { methods: ["GET"], path: `${BRAND_LOGOS}/:code`, handle: sendLogo },
      { methods: ["GET"], path: STREAM_PATHS.languageTexts, handle: sendTexts },
    ],
  };
}
