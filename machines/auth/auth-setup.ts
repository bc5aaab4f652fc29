import { assign, setup } from "xstate";
import type { ClientEnvironment, Customer, Space } from "#core/contract/schemas/accounts.ts";
import { type Failure, failureOf } from "#machines/failure.ts";
import { effect, port, type Timed } from "#machines/port.ts";
import { type Departure, isSignOnPage, LOOP_REDIRECTS, recentRedirects } from "./sign-on.ts";

/** Long enough to read "login expired" before the page is replaced. */
const EXPIRY_NOTICE_MS = 1500;

/** The machine's own failure: going to sign-on again would only come back here. */
export const SIGN_ON_LOOP: Failure = { code: "signOnLoop", status: 0, message: "" };

export interface Credential {
  token: string;
  userId: string;
}

/** What the browser holds when the page loads. */
export interface Arrival {
  address: string;
  hasCredential: boolean;
  environment: ClientEnvironment | null;
  redirectTarget: string | null;
}

export interface Account {
  user: Customer;
  spaces: Space[];
}

interface AuthInput extends Timed {
  /** The brand that is asked for. The environment names the one that is given. */
  clientCode: string;
}

interface AuthContext extends AuthInput {
  environment: ClientEnvironment | null;
  /** The address at which the page loaded. */
  address: string | null;
  /** A one-time code that is still to be exchanged. */
  code: string | null;
  hasCredential: boolean;
  /** The credential was issued to this page load, so signing on again would bring no better one. */
  justSignedOn: boolean;
  /** A page that needs a user has asked for one. */
  required: boolean;
  /** Whoever signs in next starts at the root, not in the last user's project. */
  signedOutByUser: boolean;
  account: Account | null;
  failure: Failure | null;
}

type AuthEvent =
  | { type: "requireSignIn" }
  | { type: "unauthorized" }
  | { type: "signOut" }
  | { type: "retry" }
  | { type: "userChanged"; user: Customer };

export const authSetup = setup({
  types: {
    input: {} as AuthInput,
    context: {} as AuthContext,
    events: {} as AuthEvent,
    tags: {} as "leaving",
  },
  actors: {
    readArrival: port<Arrival>(),
    fetchEnvironment: port<ClientEnvironment, { code: string }>(),
    exchangeCode: port<Credential, { code: string | null }>(),
    fetchAccount: port<Account>(),
    endSession: port<unknown>(),
    readDeparture: port<Departure>(),
  },
  actions: {
    storeEnvironment: effect<ClientEnvironment>(),
    storeCredential: effect<Credential>(),
    /** Removes the credential, and all that was cached under it. */
    forgetUser: effect(),
    storeRedirectTarget: effect<{ target: string | null }>(),
    storeRedirectTimes: effect<{ times: number[] }>(),
    /** Changes the address without loading a page. */
    replaceAddress: effect<{ address: string }>(),
    redirect: effect<{ address: string }>(),
    dropUser: assign({ hasCredential: false, account: null }),
    fail: assign({ failure: (_, { error }: { error: unknown }) => failureOf(error) }),
  },
  guards: {
    lacksEnvironment: ({ context }) => context.environment === null,
    hasCode: ({ context }) => context.code !== null,
    hasCredential: ({ context }) => context.hasCredential,
    isRequired: ({ context }) => context.required,
    hasArrived: ({ context }) => context.address !== null,
    justSignedOn: ({ context }) => context.justSignedOn,
    isUnauthorized: (_, { error }: { error: unknown }) => failureOf(error).status === 401,
    codeRefused: (_, { error }: { error: unknown }) => [400, 401, 403].includes(failureOf(error).status),
    wouldLoop: ({ context: { environment, now } }, { address, redirectTimes }: Departure) =>
      (environment !== null && isSignOnPage(address, environment)) ||
      recentRedirects(redirectTimes, now()).length >= LOOP_REDIRECTS,
  },
  delays: { expiryNotice: EXPIRY_NOTICE_MS },
});
