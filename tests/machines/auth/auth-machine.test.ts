import { describe, expect, it } from "vitest";
import { authMachine, statusOf } from "#machines/auth/auth-machine.ts";
import { drive, type Driver, failure } from "#tests/machines/drive.ts";

const ORIGIN = "https://survey.example";
const PAGE = `${ORIGIN}/map?project=p1`;
const environment = { clientId: "client-1", ssoUrl: "/sign-in", locationCenterCode: "ZH", streetMap: null };
const account = { user: { id: "u1" }, spaces: [{ id: "s1" }] };
const credential = { token: "secret", userId: "u1" };

function arrive(arrival: object = {}) {
  const auth = drive(authMachine, { clientCode: "mate" });
  auth.succeed("readArrival", { address: PAGE, hasCredential: false, environment, redirectTarget: null, ...arrival });
  return auth;
}

function signedIn() {
  const auth = arrive({ hasCredential: true });
  auth.succeed("fetchAccount", account);
  return auth;
}

function depart(auth: Driver, departure: object = {}) {
  auth.send("requireSignIn");
  auth.succeed("readDeparture", { address: PAGE, language: "ru-RU", redirectTimes: [], ...departure });
  return auth.given("redirect").map(({ address }) => new URL(address))[0];
}

const status = (auth: Driver) => statusOf(auth.simulator.snapshot);

describe("the client environment", () => {
  it("is fetched by the brand's code, then stored", () => {
    const auth = arrive({ environment: null });
    expect([status(auth), auth.given("fetchEnvironment")]).toEqual(["starting", [{ code: "mate" }]]);
    auth.succeed("fetchEnvironment", environment);
    expect([status(auth), auth.given("storeEnvironment")]).toEqual(["signedOut", [environment]]);
  });

  it("is not fetched when it is stored", () => {
    expect(arrive().given("fetchEnvironment")).toEqual([]);
  });

  it("can be fetched again after a failure", () => {
    const auth = arrive({ environment: null });
    auth.fail("fetchEnvironment", failure(500));
    expect([status(auth), auth.simulator.snapshot.context.failure]).toEqual(["failed", failure(500)]);
    auth.send("retry");
    auth.succeed("fetchEnvironment", environment);
    expect([status(auth), auth.simulator.snapshot.context.failure]).toEqual(["signedOut", null]);
  });
});

describe("being signed in", () => {
  it("follows from a stored credential, with the user and the spaces", () => {
    const auth = signedIn();
    auth.send("requireSignIn");
    expect([status(auth), auth.simulator.snapshot.context.account]).toEqual(["signedIn", account]);
  });

  it("is not asked for on a page that needs no login", () => {
    const auth = arrive();
    auth.advance(60_000);
    expect([status(auth), auth.simulator.pending]).toEqual(["signedOut", []]);
  });

  it("survives a server that is down", () => {
    const auth = arrive({ hasCredential: true });
    auth.fail("fetchAccount", failure(0));
    auth.send("retry");
    auth.succeed("fetchEnvironment", environment);
    auth.succeed("fetchAccount", account);
    expect([status(auth), auth.given("forgetUser")]).toEqual(["signedIn", []]);
  });
});

describe("leaving for sign-on", () => {
  it("sends exactly the five parameters, with an empty token", () => {
    const auth = arrive();
    const url = depart(auth);
    expect(url.origin + url.pathname).toBe(`${ORIGIN}/sign-in`);
    expect([...url.searchParams]).toEqual([
      ["client_id", "client-1"],
      ["client_code", "mate"],
      ["redirect", PAGE],
      ["chc_token", ""],
      ["language", "ru-RU"],
    ]);
    expect(status(auth)).toBe("redirecting");
  });

  it("goes to an outside service when the environment names one", () => {
    const url = depart(arrive({ environment: { ...environment, ssoUrl: "https://sso.example/login" } }));
    expect(url.origin + url.pathname).toBe("https://sso.example/login");
  });

  it.each([
    [`${ORIGIN}/folder?search=%D0%9C%D0%BE%D1%81%D1%82%201`, `${ORIGIN}/folder?search=Мост 1`],
    [`${ORIGIN}/folder?search=100%`, `${ORIGIN}/folder?search=100%`],
  ])("stores the target %s decoded, and sends it intact", (address, target) => {
    const auth = arrive();
    expect(depart(auth, { address }).searchParams.get("redirect")).toBe(address);
    expect(auth.given("storeRedirectTarget")).toEqual([{ target }]);
  });

  it("remembers a guard that asked while it was starting, and leaves once", () => {
    const auth = arrive({ environment: null });
    auth.send("requireSignIn");
    auth.succeed("fetchEnvironment", environment);
    expect(auth.state()).toBe("departing");
    depart(auth);
    auth.send("requireSignIn");
    expect(auth.given("readDeparture")).toHaveLength(1);
  });
});

describe("coming back", () => {
  const address = `${PAGE}&sso_code=once#view`;

  it("takes the code out of the address before anything is fetched", () => {
    expect(arrive({ address, environment: null }).given("replaceAddress")).toEqual([{ address: `${PAGE}#view` }]);
  });

  it("exchanges the code, stores the credential and loads the account", () => {
    const auth = arrive({ address });
    auth.succeed("exchangeCode", credential);
    auth.succeed("fetchAccount", account);
    expect(auth.given("exchangeCode")).toEqual([{ code: "once" }]);
    expect([status(auth), auth.given("storeCredential")]).toEqual(["signedIn", [credential]]);
  });

  it.each([
    [PAGE, PAGE],
    ["https://survey.example.elsewhere.example/", `${ORIGIN}/`],
  ])("to the bare root with the stored target %s lands on %s", (redirectTarget, landing) => {
    const auth = arrive({ address: `${ORIGIN}/?sso_code=once`, redirectTarget });
    expect(auth.given("replaceAddress")).toEqual([{ address: landing }]);
  });

  it("tries the same code again after a lost connection", () => {
    const auth = arrive({ address });
    auth.fail("exchangeCode", failure(0));
    auth.send("retry");
    auth.succeed("fetchEnvironment", environment);
    expect(auth.given("exchangeCode")).toEqual([{ code: "once" }, { code: "once" }]);
  });

  it("with a used code leaves a signed-in user signed in", () => {
    const auth = arrive({ address, hasCredential: true });
    auth.fail("exchangeCode", failure(400));
    auth.succeed("fetchAccount", account);
    expect(status(auth)).toBe("signedIn");
  });
});

describe("a 401", () => {
  it("forgets the user at once, and redirects once the toast has been seen", () => {
    const auth = signedIn();
    auth.send("unauthorized");
    auth.send("unauthorized");
    expect([status(auth), auth.given("forgetUser").length]).toEqual(["redirecting", 1]);
    auth.advance(1499);
    expect(auth.state()).toBe("expired");
    auth.advance(1);
    expect(auth.state()).toBe("departing");
  });

  it.each([
    [true, "departing"],
    [false, "signedOut"],
  ])("on a stale credential, with a guard: %s, ends %s", (guarded, state) => {
    const auth = arrive({ hasCredential: true });
    if (guarded) auth.send("requireSignIn");
    auth.fail("fetchAccount", failure(401));
    auth.advance(1500);
    expect([auth.state(), auth.given("forgetUser").length]).toEqual([state, 1]);
  });
});

describe("signing out", () => {
  it.each(["succeed", "fail"] as const)("forgets the user, should telling the server %s", (outcome) => {
    const auth = signedIn();
    auth.send("signOut");
    expect(auth.given("forgetUser")).toHaveLength(0);
    auth[outcome]("endSession", failure(0));
    expect(auth.given("forgetUser")).toHaveLength(1);
    expect([status(auth), auth.simulator.snapshot.context.account]).toEqual(["signedOut", null]);
  });

  it("does not send the next user to this one's project", () => {
    const auth = signedIn();
    auth.send("signOut");
    auth.succeed("endSession");
    expect(depart(auth).searchParams.get("redirect")).toBe(`${ORIGIN}/`);
  });
});

describe("no redirect loop comes from", () => {
  it("a refused code: only the user's retry leaves again", () => {
    const auth = arrive({ address: `${PAGE}&sso_code=once` });
    auth.send("requireSignIn");
    auth.fail("exchangeCode", failure(400));
    auth.advance(60_000);
    expect(status(auth)).toBe("failed");
    auth.send("retry");
    auth.succeed("fetchEnvironment", environment);
    expect(auth.state()).toBe("departing");
  });

  it("a new token that is turned down", () => {
    const auth = arrive({ address: `${PAGE}&sso_code=once` });
    auth.send("requireSignIn");
    auth.succeed("exchangeCode", credential);
    auth.fail("fetchAccount", failure(401));
    expect([status(auth), auth.simulator.snapshot.context.failure.code]).toEqual(["failed", "signOnLoop"]);
  });

  it("a sign-on address that itself needs a login", () => {
    const auth = arrive({ environment: { ...environment, ssoUrl: "/map" } });
    expect([depart(auth), status(auth)]).toEqual([undefined, "failed"]);
  });

  it.each([
    [19_999, "failed"],
    [20_000, "redirecting"],
  ])("a service that keeps sending the browser back: %d ms after the first of three, it is %s", (ms, outcome) => {
    const auth = arrive();
    auth.advance(ms);
    depart(auth, { redirectTimes: [0, 1000, 2000] });
    expect(status(auth)).toBe(outcome);
  });

  it("counting: each departure is recorded, and reaching the sign-in form clears the record", () => {
    const auth = arrive();
    auth.advance(700);
    depart(auth, { redirectTimes: [100] });
    expect(auth.given("storeRedirectTimes")).toEqual([{ times: [100, 700] }]);
    expect(arrive({ address: `${ORIGIN}/sign-in?redirect=x` }).given("storeRedirectTimes")).toEqual([{ times: [] }]);
  });
});
