/** The short type code of each id that a client can be built with. A brand's `ids` on the server outrank it. */
export const SHORT_TYPE_CODES: Record<string, string> = { 1: "cloud-survey", 2: "mate", 3: "mate", 4: "farnav" };

/** What a brand has where it says nothing else. */
export const PLAIN_BRAND = {
  code: "cloud-survey",
  name: "Cloud Survey",
  logo: "/logo.svg",
  colour: null,
  supportPhone: null,
} as const;

export const BRAND_LOGOS = "/brand-logos";

/** The page to which an OpenID Connect provider sends the browser back. */
export const PROVIDER_RETURN_PAGE = "/sign-in/callback";
