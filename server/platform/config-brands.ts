import { createHash } from "node:crypto";
import { BRAND_LOGOS, PLAIN_BRAND } from "#core/contract/brands.ts";
import { regionKeyOf } from "#core/contract/regions.ts";
import type { Brand, Region } from "#core/contract/schemas/brands.ts";
import type { BrandsFile, GivenBrand, ProviderSettings } from "./brands-file.ts";
import type { LanguageTexts } from "./config-values.ts";

export interface BrandSettings extends Brand {
  hosts: string[];
  ids: number[];
  logoFile: { type: string; bytes: Uint8Array<ArrayBuffer> } | null;
  clientId: string;
  ssoUrl: string;
  locationCenterCode: string;
  texts: LanguageTexts;
  provider: ProviderSettings | null;
}

type Variables = Record<
  "CLIENT_ID" | "SSO_URL" | "LOCATION_CENTER_CODE" | "SUPPORT_PHONE" | "REGION_PREFIX",
  string
> & {
  LANGUAGE_TEXTS_FILE: LanguageTexts;
  BRANDS_FILE?: BrandsFile;
};

function settingsOf(given: GivenBrand, set: Variables): BrandSettings {
  const { code, hosts, ids, logo, texts } = given;
  const version = logo && createHash("sha256").update(logo.bytes).digest("hex").slice(0, 12);
  const languages = Object.keys({ ...set.LANGUAGE_TEXTS_FILE, ...texts });
  return {
    code,
    hosts,
    ids,
    name: given.name ?? PLAIN_BRAND.name,
    logo: logo ? `${BRAND_LOGOS}/${code}?v=${version}` : PLAIN_BRAND.logo,
    logoFile: logo ?? null,
    colour: given.colour ?? null,
    supportPhone: (given.supportPhone ?? set.SUPPORT_PHONE) || null,
    clientId: given.clientId ?? set.CLIENT_ID,
    ssoUrl: given.ssoUrl ?? set.SSO_URL,
    locationCenterCode: given.locationCenterCode ?? set.LOCATION_CENTER_CODE,
    texts: Object.fromEntries(languages.map((key) => [key, { ...set.LANGUAGE_TEXTS_FILE[key], ...texts[key] }])),
    provider: given.provider ?? null,
  };
}

export function brandsConfig(set: Variables) {
  const { brands = [], regions = [] } = set.BRANDS_FILE ?? {};
  const own = regions.find(({ prefix }) => prefix === set.REGION_PREFIX)?.prefix ?? "";
  return {
    brands: brands.map((brand) => settingsOf(brand, set)),
    plainBrand: settingsOf({ code: PLAIN_BRAND.code, hosts: [], ids: [], texts: {} }, set),
    regions: regions.map(({ prefix, name }): Region => ({
      prefix,
      names: typeof name === "string" ? { "zh-CN": name, "en-US": name, "ru-RU": name } : name,
    })),
    /** What this installation's links call its region. Null where there are no regions. */
    regionKey: regions.length > 0 ? regionKeyOf(own) : null,
  };
}
