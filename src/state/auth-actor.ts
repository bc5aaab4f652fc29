import { navigate } from "wouter/use-browser-location";
import { createActor, fromPromise, waitFor } from "xstate";
import { LIMITS } from "#core/contract/limits.ts";
import { authMachine } from "#machines/auth/auth-machine.ts";
import type { Account, Arrival } from "#machines/auth/auth-setup.ts";
import type { Departure } from "#machines/auth/sign-on.ts";
import { choiceOf } from "#machines/language/language-machine.ts";
import { BRAND_CODE } from "#src/api/brand.ts";
import { call, callUnreported } from "#src/api/client.ts";
import { clearCache } from "#src/api/queue.ts";
import { cookieStore, localStore, sessionStore, storedToken } from "#src/api/storage.ts";
import { languageActor } from "./language.ts";

async function readArrival(): Promise<Arrival> {
  return {
    address: location.href,
    hasCredential: storedToken() !== null,
    environment: sessionStore.clientEnvironment.get(),
    redirectTarget: sessionStore.redirect.get(),
  };
}

async function readDeparture(): Promise<Departure> {
  const { context } = await waitFor(languageActor, (snapshot) => snapshot.matches({ choice: "ready" }));
  const { language } = choiceOf(context);
  return { address: location.href, language, redirectTimes: sessionStore.redirectTimes.get() };
}

async function fetchAccount({ signal }: { signal: AbortSignal }): Promise<Account> {
  const [user, spaces] = await Promise.all([
    call("getCustomer", {}, { signal, quiet: true }),
    call("listSpaces", { query: { pageSize: LIMITS.pageSize } }, { signal, quiet: true }),
  ]);
  return { user, spaces: spaces.items };
}

function forgetUser(): void {
  const { breadcrumbs, currentBreadcrumb, folders } = sessionStore;
  for (const slot of [
    cookieStore.token,
    localStore.token,
    localStore.userId,
    breadcrumbs,
    currentBreadcrumb,
    folders,
  ]) {
    slot.set(null);
  }
  clearCache();
}

export const authActor = createActor(
  authMachine.provide({
    actors: {
      readArrival: fromPromise(readArrival),
      readDeparture: fromPromise(readDeparture),
      fetchAccount: fromPromise(fetchAccount),
      fetchEnvironment: fromPromise(({ input, signal }) =>
        callUnreported("getClientEnvironment", { query: input }, { signal }),
      ),
      exchangeCode: fromPromise(({ input, signal }) =>
        callUnreported("exchangeCode", { body: { code: input.code ?? "" } }, { signal }),
      ),
      endSession: fromPromise<unknown, undefined>(() => callUnreported("signOut")),
    },
    actions: {
      forgetUser,
      storeCredential(_, { token, userId }) {
        // An older token in the cookie would outrank the new one.
        cookieStore.token.set(null);
        localStore.token.set(token);
        localStore.userId.set(userId);
      },
      storeEnvironment: (_, environment) => sessionStore.clientEnvironment.set(environment),
      storeRedirectTarget: (_, { target }) => sessionStore.redirect.set(target),
      storeRedirectTimes: (_, { times }) => sessionStore.redirectTimes.set(times),
      replaceAddress: (_, { address }) => navigate(address, { replace: true }),
      // Replaced, so that Back does not return to a page that would only redirect again.
      redirect: (_, { address }) => location.replace(address),
    },
  }),
  { input: { clientCode: BRAND_CODE, now: () => Date.now() } },
);
