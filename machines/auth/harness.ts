import { PLAIN_BRAND } from "#core/contract/brands.ts";
import { ERRORS } from "#core/contract/errors.ts";
import type { Harness } from "#machines/harness.ts";
import { authMachine, statusOf } from "./auth-machine.ts";
import type { Account, Arrival, Credential } from "./auth-setup.ts";
import type { Departure } from "./sign-on.ts";

const address = "https://survey.example/map?project=p1";
const user = { id: "user-1", name: "Anna", email: "anna@survey.example", administrator: false };

export const authHarness: Harness = {
  machine: authMachine,
  input: { clientCode: "cloud-survey" },
  derive: (snapshot) => ({ status: statusOf(snapshot) }),
  events: [{ type: "userChanged", user: { ...user, name: "Anna Orlova" } }],
  ports: {
    readArrival: {
      output: { address, hasCredential: false, environment: null, redirectTarget: null } satisfies Arrival,
      otherOutputs: {
        backFromSignOn: {
          address: `${address}&sso_code=one-time`,
          hasCredential: false,
          environment: null,
          redirectTarget: address,
        } satisfies Arrival,
        withCredential: { address, hasCredential: true, environment: null, redirectTarget: null } satisfies Arrival,
      },
    },
    fetchEnvironment: {
      output: {
        brand: PLAIN_BRAND,
        clientId: "client-1",
        ssoUrl: "/sign-in",
        locationCenterCode: "ZH",
        streetMap: null,
      },
    },
    exchangeCode: {
      output: { token: "sample-token", userId: "user-1" } satisfies Credential,
      errors: { signOnCodeInvalid: { ...ERRORS.signOnCodeInvalid, message: "This sign-in has expired." } },
    },
    fetchAccount: {
      output: {
        user,
        spaces: [
          { id: "s1", kind: "personal", name: "Anna", role: "owner", usedBytes: 0, reservedBytes: 0, quotaBytes: null },
        ],
      } satisfies Account,
    },
    readDeparture: {
      output: { address, language: "en-US", redirectTimes: [] } satisfies Departure,
      otherOutputs: { looping: { address, language: "en-US", redirectTimes: [0, 0, 0] } satisfies Departure },
    },
  },
};
