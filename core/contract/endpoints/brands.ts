import { z } from "zod";
import type { Endpoint } from "#core/contract/endpoint.ts";
import { brandCode, outsideIdentity, region, signOnProvider } from "#core/contract/schemas/brands.ts";
import { byId, nothing, pageOf, paging } from "#core/contract/schemas/common.ts";
import { offeredPassword, redirect, returnAddress } from "#core/contract/schemas/users.ts";

/** The provider's own page. */
const departure = z.object({ location: z.string() });

export const brandEndpoints = {
  selectDictionary: {
    method: "GET",
    area: "config",
    path: "dict-datas/actions/select",
    summary: "The entries of a dictionary. The one dictionary is that of the regions",
    access: "public",
    query: paging.extend({ type: z.enum(["region"]).default("region") }),
    reply: pageOf(region),
  },
  changeCurrentRegion: {
    method: "POST",
    area: "user-management",
    path: "customers/actions/change-current-region",
    summary:
      "Sent behind the prefix that is wanted: confirms that its region answers there, before the client stores it",
    access: "public",
    body: z.strictObject({ prefix: z.string().max(100) }),
    reply: z.object({ prefix: z.string() }),
  },
  getSignOnProvider: {
    method: "GET",
    area: "user-management",
    path: "sso/provider",
    summary: "The brand's OpenID Connect provider, if it has one",
    access: "public",
    query: z.object({ brand: brandCode.optional() }),
    reply: signOnProvider.nullable(),
  },
  beginProviderSignOn: {
    method: "POST",
    area: "user-management",
    path: "sso/provider/actions/begin",
    summary: "Begin a sign-on at the brand's provider, which a cookie binds to this browser",
    access: "public",
    body: z.strictObject({
      brand: brandCode.optional(),
      redirect,
      /** Has the provider ask who it is, even where it remembers. */
      askAgain: z.boolean().default(false),
    }),
    reply: departure,
  },
  finishProviderSignOn: {
    method: "POST",
    area: "user-management",
    path: "sso/provider/actions/finish",
    summary: "Take the query with which the provider sent the browser back, and issue a one-time code",
    access: "public",
    body: z.strictObject({ query: z.string().max(16_000) }),
    reply: returnAddress,
  },
  getSignOnMethods: {
    method: "GET",
    area: "user-management",
    path: "sign-on-methods",
    summary: "Whether the user has a password, and their identities at providers",
    access: "user",
    reply: z.object({ hasPassword: z.boolean(), identities: z.array(outsideIdentity) }),
  },
  connectIdentity: {
    method: "POST",
    area: "user-management",
    path: "sign-on-methods/actions/connect",
    summary: "Begin a sign-on at the brand's provider, whose identity then opens the user's account",
    access: "user",
    body: z.strictObject({ brand: brandCode.optional(), redirect, currentPassword: offeredPassword }),
    reply: departure,
  },
  disconnectIdentity: {
    method: "DELETE",
    area: "user-management",
    path: "sign-on-methods/{id}",
    summary: "Take one of the user's identities off their account",
    access: "user",
    params: byId,
    reply: nothing,
  },
} as const satisfies Record<string, Endpoint>;
