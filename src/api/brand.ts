export const APP_NAME = "cloud-survey-client";

/** The short type code of each brand id. */
const SHORT_TYPE_CODES: Record<string, string> = { 1: "cloud-survey", 2: "mate", 3: "mate", 4: "farnav" };

function codeOfBrand(id: string): string {
  const code = SHORT_TYPE_CODES[id];
  if (!code) throw new Error(`VITE_BRAND_ID is "${id}"; set it to one of ${Object.keys(SHORT_TYPE_CODES).join(", ")}.`);
  return code;
}

/** Names the client environment, and goes to sign-on as `client_code`. It is chosen when the client is built. */
export const BRAND_CODE = codeOfBrand(import.meta.env.VITE_BRAND_ID ?? "1");
