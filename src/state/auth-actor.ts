import { navigate } from "wouter/use-browser-location";
import { createActor, fromPromise, waitFor } from "xstate";
import { LIMITS } from "#core/contract/limits.ts";
import type { ClientEnvironment } from "#core/contract/schemas/accounts.ts";
import { authMachine } from "#machines/auth/auth-machine.ts";
import type { Account, Arrival } from "#machines/auth/auth-setup.ts";
import type { Departure } from "#machines/auth/sign-on.ts";
import { choiceOf } from "#machines/language/language-machine.ts";
import { BRAND_CODE, BRAND_QUERY } from "#src/api/brand.ts";
import { call, callUnreported } from "#src/api/client.ts";
import { clearCache } from "#src/api/queue.ts";
import { cookieStore, forgetPlace, localStore, sessionStore, storedToken } from "#src/api/storage.ts";
import { languageActor } from "./language.ts";
import { isLeavingRegion } from "./region-actor.ts";

/** A reload asks again, which is how a changed brand reaches an open tab. One from an earlier release has no brand. */
function storedEnvironment(): ClientEnvironment | null {
  const [navigation] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  const stored = sessionStore.clientEnvironment.get();
  return stored?.brand && navigation?.type !== "reload" ? stored : null;
}

async function readArrival(): Promise<Arrival> {
  return {
    address: location.href,
    hasCredential: storedToken() !== null,
    environment: storedEnvironment(),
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
  if (isLeavingRegion()) return;
  for (const slot of [cookieStore.token, localStore.token, localStore.userId]) slot.set(null);
  forgetPlace();
  clearCache();
}

export const authActor = createActor(
  authMachine.provide({
    actors: {
      readArrival: fromPromise(readArrival),
      readDeparture: fromPromise(readDeparture),
      fetchAccount: fromPromise(fetchAccount),
      // From the server of the pages: the site keeps its brand in every region, even one that is down.
      fetchEnvironment: fromPromise(({ input, signal }) =>
        callUnreported("getClientEnvironment", { query: { ...BRAND_QUERY, ...input } }, { signal, region: "" }),
      ),
      exchangeCode: fromPromise(({ input, signal }) =>
        callUnreported("exchangeCode", { body: { code: input.code ?? "" } }, { signal }),
      ),
      endSession: fromPromise<unknown, undefined>(() => {
        localStore.signedOut.set("yes");
        return callUnreported("signOut");
      }),
    },
    actions: {
      forgetUser,
      storeCredential(_, { token, userId }) {
        if (isLeavingRegion()) return;
        // An older token in the cookie would outrank the new one.
        cookieStore.token.set(null);
        localStore.token.set(token);
        localStore.userId.set(userId);
        localStore.signedOut.set(null);
      },
      storeEnvironment: (_, environment) => sessionStore.clientEnvironment.set(environment),
      storeRedirectTarget: (_, { target }) => sessionStore.redirect.set(target),
      storeRedirectTimes: (_, { times }) => sessionStore.redirectTimes.set(times),
      replaceAddress: (_, { address }) => navigate(address, { replace: true }),
      // Replaced, so that Back does not return to a page that would only redirect again.
      redirect: (_, { address }) => isLeavingRegion() || location.replace(address),
    },
  }),
  { input: { clientCode: BRAND_CODE, now: () => Date.now() } },
);
