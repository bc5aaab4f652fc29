import { randomUUID } from "node:crypto";
import type { Client } from "#tests/server/support/client.ts";
import { type Area, of, type Outcomes, RULES } from "./rules.ts";

const everyoneGets = (error: Outcomes["owner"]) =>
  Object.fromEntries(Object.keys(RULES.everyone).map((caller) => [caller, error])) as Outcomes;
/** Not even an administrator reaches another's sessions and tokens. */
const onlyItsOwner = { ...RULES.viewer, viewer: "notFound", editor: "notFound", admin: "notFound" } as const;
const newEmail = () => `${randomUUID()}@example.test`;

export const users: Area = async ({ addUser, administrator, owner }) => {
  const password = "another horse 2";
  const subject = { id: (await addUser()).userId };
  /** What changes a user is done to a spare one. */
  const spare = await addUser();
  const asSpare = (body?: object) => (client: Client) => ({ as: client.userId ? spare : client, body });
  return {
    getSignInOptions: ["everyone"],
    setSignInOptions: ["administrator", { body: { signUp: true } }],
    signUp: ["everyone", () => ({ body: { name: "New", email: newEmail(), password, redirect: "/" } })],
    requestPasswordReset: [everyoneGets("mailNotSet"), { body: { email: newEmail() } }],
    resetPassword: [
      "everyone",
      async () => {
        const { url } = await administrator.call("createResetLink", { params: subject });
        return { body: { resetToken: url.split("token=")[1], password, redirect: "/" } };
      },
    ],
    updateCustomer: ["signedIn", { body: { language: "en-US" } }],
    changeEmail: ["signedIn", asSpare({ email: newEmail(), currentPassword: password })],
    changePassword: ["signedIn", asSpare({ password, currentPassword: password })],
    listSessions: ["signedIn"],
    endOtherSessions: ["signedIn"],
    listApiTokens: ["signedIn"],
    createApiToken: ["signedIn", { body: { name: "Script" } }],
    revokeApiToken: [onlyItsOwner, of(await owner.call("createApiToken", { body: { name: "Script" } }))],
    listAccounts: ["administrator"],
    createAccount: ["administrator", { body: { name: "New", email: newEmail() } }],
    updateAccount: ["administrator", of(subject, { quotaBytes: 1 })],
    createResetLink: ["administrator", of(subject)],
    // Last, because it signs the owner out.
    endSession: [onlyItsOwner, of((await owner.call("listSessions")).items[0])],
  };
};
