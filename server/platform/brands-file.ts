import { readFileSync } from "node:fs";
import { dirname, extname, resolve } from "node:path";
import { z } from "zod";
import { LANGUAGES } from "#core/contract/languages.ts";
import { MAIN_REGION } from "#core/contract/regions.ts";
import { languageTexts, readJson, regionPrefix, signOnAddress } from "./config-values.ts";

const LOGO_TYPES: Record<string, string> = {
  ".svg": "image/svg+xml",
  ".png": "image/png",
  ".jpg": "image/jpeg",
  ".jpeg": "image/jpeg",
  ".webp": "image/webp",
};
const LOGO_BYTES = 2 ** 20;

const label = z.string().trim().min(1).max(60);
const hostName = z
  .string()
  .toLowerCase()
  .regex(/^[a-z\d-]+(?:\.[a-z\d-]+)*$/, "expected a host name alone, such as survey.example.com");

const provider = z.strictObject({
  name: label,
  // Tokens cross this connection, so plain HTTP must not leave the machine.
  issuer: z
    .url()
    .regex(
      /^(?:https:\/\/|http:\/\/(?:localhost|127\.0\.0\.1|\[::1\])(?::\d+)?(?:\/|$))/,
      "expected an https address, or http on this machine",
    ),
  clientId: z.string().min(1),
  clientSecret: z.string().min(1).optional(),
  clientAuthentication: z.enum(["basic", "post"]).default("basic"),
  automatic: z.boolean().default(false),
  createAccounts: z.boolean().default(false),
  linkByEmail: z.boolean().default(false),
  emailDomains: z.array(hostName).min(1).optional(),
  trustEmails: z.boolean().default(false),
});
export type ProviderSettings = z.infer<typeof provider>;

const logoIn = (folder: string) =>
  z.string().transform((path, context) => {
    try {
      const type = LOGO_TYPES[extname(path).toLowerCase()];
      if (!type) throw new Error(`${path} is of another type`);
      const bytes = new Uint8Array(readFileSync(resolve(folder, path)));
      if (bytes.length > LOGO_BYTES) throw new Error(`${path} is larger`);
      return { type, bytes };
    } catch (error) {
      context.addIssue(`expected an SVG, PNG, JPEG or WebP file of up to 1 MB (${(error as Error).message})`);
      return z.NEVER;
    }
  });

const brandIn = (folder: string) =>
  z.strictObject({
    code: z.string().regex(/^[a-z\d][a-z\d-]{0,39}$/, "expected small letters, digits and hyphens"),
    hosts: z.array(hostName).default([]),
    ids: z.array(z.int().min(1).max(4)).default([]),
    name: label.optional(),
    logo: logoIn(folder).optional(),
    colour: z
      .string()
      .regex(/^#[\da-f]{6}$/i, "expected a colour such as #0b7a55")
      .optional(),
    supportPhone: z.string().trim().max(60).optional(),
    clientId: z
      .string()
      .regex(/^[!-~]+$/, "expected Latin letters, digits or signs, with no space")
      .optional(),
    ssoUrl: signOnAddress.optional(),
    locationCenterCode: z.string().min(1).optional(),
    texts: languageTexts.default({}),
    provider: provider.optional(),
  });

export type GivenBrand = z.output<ReturnType<typeof brandIn>>;

const region = z.strictObject({
  prefix: regionPrefix.refine((prefix) => prefix !== `/${MAIN_REGION}`, "that prefix is reserved").default(""),
  name: z.union([label, z.record(z.enum(LANGUAGES.map(({ key }) => key)), label)], {
    error: "expected a name, or one for each of zh-CN, en-US and ru-RU",
  }),
});

/** Refuses a list in which two entries claim the same thing. */
const once =
  <Entry>(what: string, claimsOf: (entry: Entry) => (string | number)[]) =>
  (entries: Entry[], context: z.RefinementCtx) => {
    const twice = entries.flatMap(claimsOf).find((claim, at, all) => all.indexOf(claim) !== at);
    if (twice !== undefined) context.addIssue(`the ${what} "${twice}" is given twice`);
  };

const contentIn = (folder: string) =>
  z.strictObject({
    brands: z
      .array(brandIn(folder))
      .superRefine(once("code", ({ code }) => [code]))
      .superRefine(once("host", ({ hosts }) => hosts))
      .superRefine(once("id", ({ ids }) => ids))
      .default([]),
    regions: z
      .array(region)
      .superRefine(once("prefix", ({ prefix }) => [prefix]))
      .refine((all) => all.some(({ prefix }) => !prefix), "expected one with no prefix: the one that serves the pages")
      .default([]),
  });

/** Paths in the file start from its own folder. */
export const brandsFile = z.string().transform((path, context) => {
  const content = readJson(path, context);
  if (context.issues.length > 0) return z.NEVER;
  const parsed = contentIn(dirname(path)).safeParse(content);
  for (const issue of parsed.error?.issues ?? []) {
    context.addIssue({ code: "custom", path: issue.path, message: issue.message });
  }
  return parsed.data ?? z.NEVER;
});

export type BrandsFile = z.output<typeof brandsFile>;
