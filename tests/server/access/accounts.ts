import { ADMINISTRATOR, Client } from "#tests/server/support/client.ts";
import { type Area, type Outcomes, RULES } from "./rules.ts";

const nobody = (error: Outcomes["owner"]) =>
  Object.fromEntries(Object.keys(RULES.everyone).map((caller) => [caller, error])) as Outcomes;

export const accounts: Area = async ({ addUser }) => {
  const { email, password } = ADMINISTRATOR;
  const signIn = { body: { email, password, redirect: "/" } };
  return {
    getClientEnvironment: ["everyone"],
    getSetupState: ["everyone"],
    createAdministrator: [nobody("setupLinkInvalid"), { body: { ...ADMINISTRATOR, setupToken: "", redirect: "/" } }],
    signIn: ["everyone", signIn],
    exchangeCode: [
      "everyone",
      async (caller, who) => {
        // With the administrator's own token, it would end the session that the other rules need.
        const client = who === "administrator" ? new Client(caller.url) : caller;
        const { location } = await client.call("signIn", signIn);
        return { as: client, body: { code: new URL(location, client.url).searchParams.get("sso_code") } };
      },
    ],
    getCustomer: ["signedIn"],
    listSpaces: ["signedIn"],
    signOut: ["signedIn", async (client) => ({ as: client.userId ? await addUser() : client })],
  };
};
