import { z } from "zod";
import type { Endpoint } from "#core/contract/endpoint.ts";
import { clientEnvironment, customer, space } from "#core/contract/schemas/accounts.ts";
import { brandCode } from "#core/contract/schemas/brands.ts";
import { id, name, nothing, pageOf, paging } from "#core/contract/schemas/common.ts";
import { email, newPassword, offeredPassword, redirect, returnAddress } from "#core/contract/schemas/users.ts";

export const accountEndpoints = {
  getClientEnvironment: {
    method: "GET",
    area: "config",
    path: "client-envs/actions/code",
    summary: "The client environment of a brand: the one that has this host name, this build id or this code",
    access: "public",
    query: z.object({ code: brandCode.optional(), id: z.string().max(10).optional() }),
    reply: clientEnvironment,
  },
  getSetupState: {
    method: "GET",
    area: "user-management",
    path: "sso/setup",
    summary: "Whether the first administrator is still to be created",
    access: "public",
    reply: z.object({ pending: z.boolean() }),
  },
  createAdministrator: {
    method: "POST",
    area: "user-management",
    path: "sso/setup",
    summary: "Create the first administrator with the link printed at start, and sign in",
    access: "public",
    body: z.strictObject({
      setupToken: z.string().max(200),
      name,
      email,
      password: newPassword,
      redirect,
    }),
    reply: returnAddress,
  },
  signIn: {
    method: "POST",
    area: "user-management",
    path: "sso/actions/sign-in",
    summary: "Check a password, and issue a one-time code that a cookie binds to this browser",
    access: "public",
    body: z.strictObject({ email, password: offeredPassword, redirect }),
    reply: returnAddress,
  },
  exchangeCode: {
    method: "POST",
    area: "user-management",
    path: "sso/actions/exchange",
    summary: "Trade the one-time code for a token",
    access: "public",
    body: z.strictObject({ code: z.string().max(200) }),
    reply: z.object({ token: z.string(), userId: id }),
  },
  signOut: {
    method: "POST",
    area: "user-management",
    path: "sso/actions/sign-out",
    summary: "End the token's session",
    access: "user",
    reply: nothing,
  },
  getCustomer: {
    method: "GET",
    area: "user-management",
    path: "customers-infos",
    summary: "The signed-in user",
    access: "user",
    reply: customer,
  },
  listSpaces: {
    method: "GET",
    area: "file",
    path: "space-infos",
    summary: "The user's spaces with their usage, the personal one first",
    access: "user",
    query: paging,
    reply: pageOf(space),
  },
} as const satisfies Record<string, Endpoint>;
