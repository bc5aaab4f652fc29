import { shallowEqual, useSelector } from "@xstate/react";
import type { SnapshotFrom } from "xstate";
import type { Language } from "#core/contract/languages.ts";
import type { ClientEnvironment, Customer, Space } from "#core/contract/schemas/accounts.ts";
import { type AuthStatus, statusOf } from "#machines/auth/auth-machine.ts";
import { SIGN_ON_LOOP } from "#machines/auth/auth-setup.ts";
import { call } from "#src/api/client.ts";
import { i18n } from "#src/i18n/i18n.ts";
import { authActor } from "./auth-actor.ts";
import { changeLanguage } from "./language.ts";

export interface Auth {
  status: AuthStatus;
  user: Customer | null;
  /** As they were at sign-in, the personal one first. */
  spaces: Space[];
  environment: ClientEnvironment | null;
  error: string | null;
}

const NO_SPACES: Space[] = [];

function authOf(snapshot: SnapshotFrom<typeof authActor>): Auth {
  const { account, environment, failure } = snapshot.context;
  return {
    status: statusOf(snapshot),
    user: account?.user ?? null,
    spaces: account?.spaces ?? NO_SPACES,
    environment,
    error: failure?.code === SIGN_ON_LOOP.code ? i18n.t("request.signOnLoop") : (failure?.message ?? null),
  };
}

export function useAuth(): Auth {
  return useSelector(authActor, authOf, shallowEqual);
}

/** Leaves for sign-on as soon as it is clear that nobody is signed in. It may be called at any time, and often. */
export function requireSignIn(): void {
  authActor.send({ type: "requireSignIn" });
}

export function signOut(): void {
  authActor.send({ type: "signOut" });
}

export function userChanged(user: Customer): void {
  authActor.send({ type: "userChanged", user });
}

/** The server is told too, since it writes e-mail to the user in that language. */
export function changeOwnLanguage(language: Language): void {
  changeLanguage(language);
  call("updateCustomer", { body: { language } }).catch(() => {});
}

export function retryAuth(): void {
  authActor.send({ type: "retry" });
}
