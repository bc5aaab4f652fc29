import * as openid from "openid-client";
import type { Language } from "#core/contract/languages.ts";
import { ApiError } from "#server/platform/api-error.ts";
import type { ProviderSettings } from "#server/platform/brands-file.ts";
import type { Identity } from "./identities.ts";

/** Three requests in turn must fit the client's 30 s. */
const TIMEOUT_SECONDS = 8;

/** What the provider's answer is checked against. */
export interface Challenge {
  state: string;
  nonce: string;
  verifier: string;
  returnAddress: string;
}

class Unreachable extends Error {}

const reach: openid.CustomFetch = async (url, options) => {
  const response = await fetch(url, options as RequestInit).catch((error: Error) => {
    throw new Unreachable(`${url}: ${(error.cause as Error | undefined)?.message ?? error.message}`);
  });
  if (response.status >= 500) throw new Unreachable(`${url}: status ${response.status}`);
  return response;
};

/** Anew each time, so that a provider that is down is found out here, where we can still say so. */
function discover({ issuer, clientId, clientSecret, clientAuthentication }: ProviderSettings) {
  const withSecret = clientAuthentication === "post" ? openid.ClientSecretPost : openid.ClientSecretBasic;
  return openid.discovery(
    new URL(issuer),
    clientId,
    undefined,
    clientSecret ? withSecret(clientSecret) : openid.None(),
    {
      timeout: TIMEOUT_SECONDS,
      [openid.customFetch]: reach,
      execute: issuer.startsWith("http:") ? [openid.allowInsecureRequests] : [],
    },
  );
}

const causesOf = (error: unknown): Error[] => (error instanceof Error ? [error, ...causesOf(error.cause)] : []);

/** The protocol's word for what went wrong. It may come from the address bar, so only a plain word is passed on. */
function reasonOf(error: unknown): string {
  const challenged = error instanceof openid.WWWAuthenticateChallengeError && error.cause[0]?.parameters.error;
  const { error: named, code }: Record<string, unknown> = Object(error);
  const word = [challenged, named, code].find((each) => typeof each === "string" && /^\w{1,60}$/.test(each));
  return (word as string | undefined) ?? "invalid_response";
}

function explained(error: unknown, { name: provider }: ProviderSettings): ApiError {
  const [causes, reason] = [causesOf(error), reasonOf(error)];
  if (reason === "access_denied") return new ApiError("providerDenied", { provider });
  const fault = new Error(`Sign-on through ${provider} failed (${reason})`, { cause: error });
  const isDown =
    causes.some((cause) => cause instanceof Unreachable) || /^(?:temporarily_unavailable|OAUTH_TIMEOUT)$/.test(reason);
  return isDown
    ? new ApiError("providerUnreachable", { provider }, fault)
    : new ApiError("providerFailed", { provider, reason }, fault);
}

export async function challengeAt(
  provider: ProviderSettings,
  { returnAddress, language, askAgain }: { returnAddress: string; language: Language; askAgain: boolean },
): Promise<{ location: string; challenge: Challenge }> {
  const [state, nonce, verifier] = [openid.randomState(), openid.randomNonce(), openid.randomPKCECodeVerifier()];
  try {
    const { href } = openid.buildAuthorizationUrl(await discover(provider), {
      redirect_uri: returnAddress,
      scope: "openid email profile",
      state,
      nonce,
      code_challenge: await openid.calculatePKCECodeChallenge(verifier),
      code_challenge_method: "S256",
      ui_locales: language,
      ...(askAgain && { prompt: "login" }),
    });
    return { location: href, challenge: { state, nonce, verifier, returnAddress } };
  } catch (error) {
    throw explained(error, provider);
  }
}

/** Whom the provider vouches for. None of its tokens is kept. */
export async function identityFrom(
  provider: ProviderSettings,
  challenge: Challenge,
  query: URLSearchParams,
): Promise<Identity> {
  try {
    const server = await discover(provider);
    const tokens = await openid.authorizationCodeGrant(server, new URL(`${challenge.returnAddress}?${query}`), {
      expectedState: challenge.state,
      expectedNonce: challenge.nonce,
      pkceCodeVerifier: challenge.verifier,
    });
    const signed = tokens.claims()!;
    // An address and the word that it is verified are taken from one place, never one from each.
    const { email, email_verified, name }: Record<string, unknown> =
      signed.email === undefined && server.serverMetadata().userinfo_endpoint
        ? await openid.fetchUserInfo(server, tokens.access_token, signed.sub)
        : signed;
    return {
      issuer: signed.iss,
      subject: signed.sub,
      email: typeof email === "string" ? email : null,
      // Some providers send it as text.
      emailVerified:
        email_verified === undefined ? provider.trustEmails : email_verified === true || email_verified === "true",
      name: typeof name === "string" ? name : null,
    };
  } catch (error) {
    throw explained(error, provider);
  }
}
