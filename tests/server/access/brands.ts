import { randomUUID } from "node:crypto";
import type { Client } from "#tests/server/support/client.ts";
import { type Area, type Outcomes, RULES } from "./rules.ts";

/** This server has no provider, so those whom a rule lets in get no further than this. */
const reaching = (rule: Outcomes, error: Outcomes["owner"]) =>
  Object.fromEntries(
    Object.entries(rule).map(([caller, outcome]) => [caller, outcome === "ok" ? error : outcome]),
  ) as Outcomes;

export const brands: Area = async ({ addUser }) => {
  const spare = await addUser();
  const body = { redirect: "/", currentPassword: "another horse 2" };
  return {
    selectDictionary: ["everyone"],
    changeCurrentRegion: ["everyone", { body: { prefix: "" } }],
    getSignOnProvider: ["everyone"],
    beginProviderSignOn: [reaching(RULES.everyone, "noProvider"), { body: { redirect: "/" } }],
    finishProviderSignOn: [reaching(RULES.everyone, "providerReturnInvalid"), { body: { query: "?code=a&state=b" } }],
    getSignOnMethods: ["signedIn"],
    connectIdentity: [
      reaching(RULES.signedIn, "noProvider"),
      (client: Client) => ({ as: client.userId ? spare : client, body }),
    ],
    disconnectIdentity: [reaching(RULES.signedIn, "notFound"), { params: { id: randomUUID() } }],
  };
};
