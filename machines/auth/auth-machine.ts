import { assign, enqueueActions, type SnapshotFrom } from "xstate";
import { authSetup, SIGN_ON_LOOP } from "./auth-setup.ts";
import { codeIn, isSignOnPage, landingAddress, recentRedirects, signOnAddress, urlDecoded } from "./sign-on.ts";

export type AuthStatus = "starting" | "signedOut" | "redirecting" | "signedIn" | "failed";

const errorOf = ({ event }: { event: { error: unknown } }) => ({ error: event.error });
const fail = { type: "fail", params: errorOf } as const;
const failAsLoop = { type: "fail", params: { error: SIGN_ON_LOOP } } as const;
const forgetRedirects = { type: "storeRedirectTimes", params: () => ({ times: [] }) } as const;

export const authMachine = authSetup.createMachine({
  id: "auth",
  context: ({ input }) => ({
    ...input,
    environment: null,
    address: null,
    code: null,
    hasCredential: false,
    justSignedOn: false,
    required: false,
    signedOutByUser: false,
    account: null,
    failure: null,
  }),
  on: { requireSignIn: { actions: assign({ required: true }) } },
  initial: "arriving",
  states: {
    arriving: {
      invoke: {
        src: "readArrival",
        onDone: {
          target: "deciding",
          actions: enqueueActions(({ event, enqueue }) => {
            const { address, hasCredential, environment, redirectTarget } = event.output;
            const code = codeIn(address);
            enqueue.assign({ address, hasCredential, environment, code });
            if (code === null) return;
            enqueue({ type: "replaceAddress", params: { address: landingAddress(address, redirectTarget) } });
            enqueue({ type: "storeRedirectTarget", params: { target: null } });
          }),
        },
        onError: { target: "failed", actions: fail },
      },
    },
    deciding: {
      always: [
        { guard: "lacksEnvironment", target: "loadingEnvironment" },
        { guard: "hasCode", target: "exchangingCode" },
        { guard: "hasCredential", target: "loadingAccount" },
        { target: "signedOut" },
      ],
    },
    loadingEnvironment: {
      invoke: {
        src: "fetchEnvironment",
        input: ({ context }) => ({ code: context.clientCode }),
        onDone: {
          target: "deciding",
          actions: [
            assign({ environment: ({ event }) => event.output }),
            { type: "storeEnvironment", params: ({ event }) => event.output },
          ],
        },
        onError: { target: "failed", actions: fail },
      },
    },
    exchangingCode: {
      invoke: {
        src: "exchangeCode",
        input: ({ context }) => ({ code: context.code }),
        onDone: {
          target: "loadingAccount",
          actions: [
            assign({ code: null, hasCredential: true, justSignedOn: true }),
            { type: "storeCredential", params: ({ event }) => event.output },
          ],
        },
        onError: [
          // A used code, from the history or a bookmark, is no reason to turn away someone who is signed in.
          { guard: "hasCredential", target: "loadingAccount", actions: assign({ code: null }) },
          {
            guard: { type: "codeRefused", params: errorOf },
            target: "failed",
            actions: [assign({ code: null }), fail],
          },
          { target: "failed", actions: fail },
        ],
      },
    },
    loadingAccount: {
      invoke: {
        src: "fetchAccount",
        onDone: { target: "signedIn", actions: assign({ account: ({ event }) => event.output }) },
        onError: [
          { guard: { type: "isUnauthorized", params: errorOf }, target: "rejected" },
          { target: "failed", actions: fail },
        ],
      },
    },
    rejected: {
      entry: ["dropUser", "forgetUser"],
      always: [{ guard: "justSignedOn", target: "failed", actions: failAsLoop }, { target: "expired" }],
    },
    signedIn: {
      on: {
        unauthorized: { target: "expired", actions: ["dropUser", "forgetUser", assign({ required: true })] },
        signOut: "signingOut",
        userChanged: {
          actions: assign({ account: ({ context: { account }, event: { user } }) => account && { ...account, user } }),
        },
      },
    },
    expired: { tags: "leaving", after: { expiryNotice: "signedOut" } },
    signingOut: {
      tags: "leaving",
      // The user is signed out of this browser even when the server cannot be told.
      invoke: { src: "endSession", onDone: "signedOut", onError: "signedOut" },
      exit: ["dropUser", "forgetUser", forgetRedirects, assign({ signedOutByUser: true })],
    },
    signedOut: {
      entry: enqueueActions(({ context: { address, environment }, enqueue }) => {
        // A form that waits for a person is no loop, however often it is reached.
        if (address && environment && isSignOnPage(address, environment)) enqueue(forgetRedirects);
      }),
      always: { guard: "isRequired", target: "departing" },
    },
    departing: {
      tags: "leaving",
      invoke: {
        src: "readDeparture",
        onDone: [
          { guard: { type: "wouldLoop", params: ({ event }) => event.output }, target: "failed", actions: failAsLoop },
          {
            target: "redirected",
            actions: enqueueActions(
              ({ context: { environment, clientCode, signedOutByUser, now }, event, enqueue }) => {
                if (!environment) return;
                const { address, language, redirectTimes } = event.output;
                const target = signedOutByUser ? new URL("/", address).href : address;
                const times = [...recentRedirects(redirectTimes, now()), now()];
                enqueue({ type: "storeRedirectTarget", params: { target: urlDecoded(target) } });
                enqueue({ type: "storeRedirectTimes", params: { times } });
                enqueue({
                  type: "redirect",
                  params: {
                    address: signOnAddress(environment, environment.brand?.code ?? clientCode, target, language),
                  },
                });
              },
            ),
          },
        ],
        onError: { target: "failed", actions: fail },
      },
    },
    redirected: { tags: "leaving" },
    failed: {
      on: {
        retry: [
          // The stored environment may be what was wrong.
          { guard: "hasArrived", target: "loadingEnvironment", actions: forgetRedirects },
          { target: "arriving" },
        ],
        signOut: { guard: "hasCredential", target: "signingOut" },
      },
      exit: assign({ failure: null }),
    },
  },
});

export function statusOf(snapshot: SnapshotFrom<typeof authMachine>): AuthStatus {
  const { value } = snapshot;
  if (value === "signedIn" || value === "signedOut" || value === "failed") return value;
  return snapshot.hasTag("leaving") ? "redirecting" : "starting";
}
