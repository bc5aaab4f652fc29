import { SHORT_TYPE_CODES } from "#core/contract/brands.ts";

export const APP_NAME = "cloud-survey-client";

const BRAND_ID: string = import.meta.env.VITE_BRAND_ID ?? "1";

function codeOfBrand(id: string): string {
  const code = SHORT_TYPE_CODES[id];
  if (!code) throw new Error(`VITE_BRAND_ID is "${id}"; set it to one of ${Object.keys(SHORT_TYPE_CODES).join(", ")}.`);
  return code;
}

/** The brand that this build asks for. The server may answer with another, and `useBrand` has the answer. */
export const BRAND_CODE = codeOfBrand(BRAND_ID);

export const BRAND_QUERY = { code: BRAND_CODE, id: BRAND_ID };
