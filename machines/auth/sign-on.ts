import type { Language } from "#core/contract/languages.ts";
import type { ClientEnvironment } from "#core/contract/schemas/accounts.ts";

const CODE_PARAMETER = "sso_code";

/** This many redirects within the window, with no sign-in form between them, are a loop. */
export const LOOP_REDIRECTS = 3;
export const LOOP_WINDOW_MS = 20_000;

/** What the browser holds at the moment of leaving for sign-on. */
export interface Departure {
  /** The page's whole address. */
  address: string;
  language: Language;
  /** When this tab last left for sign-on. */
  redirectTimes: number[];
}

export function signOnAddress(
  { ssoUrl, clientId }: ClientEnvironment,
  clientCode: string,
  redirect: string,
  language: Language,
): string {
  const url = new URL(ssoUrl, redirect);
  // The token comes back through a one-time code, never in an address.
  const parameters = { client_id: clientId, client_code: clientCode, redirect, chc_token: "", language };
  for (const [name, value] of Object.entries(parameters)) url.searchParams.set(name, value);
  return url.href;
}

export function isSignOnPage(address: string, { ssoUrl }: ClientEnvironment): boolean {
  const [page, signOn] = [new URL(address), new URL(ssoUrl, address)];
  return page.origin === signOn.origin && page.pathname === signOn.pathname;
}

export function recentRedirects(times: number[], now: number): number[] {
  return times.filter((time) => now - time < LOOP_WINDOW_MS);
}

export function urlDecoded(address: string): string {
  try {
    return decodeURIComponent(address);
  } catch {
    return address;
  }
}

export function codeIn(address: string): string | null {
  return new URL(address).searchParams.get(CODE_PARAMETER);
}

/**
 * Where to stand after sign-on: the address without its code. Decoding the stored target lost the difference between
 * `&` and `%26`, so it is used only when the sign-on service returned to the bare root.
 */
export function landingAddress(address: string, storedTarget: string | null): string {
  const url = new URL(address);
  url.searchParams.delete(CODE_PARAMETER);
  const root = `${url.origin}/`;
  return url.href === root && storedTarget?.startsWith(root) ? storedTarget : url.href;
}
