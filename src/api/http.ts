import { SHARE_HEADER } from "#core/contract/endpoint.ts";
import { shareKey } from "./visit.ts";
import { type FetchOptions, type FetchResponse, ofetch } from "ofetch";
import { DEFAULT_CONTENT_LANGUAGE, type Language } from "#core/contract/languages.ts";
import { REQUEST_TIMEOUT_MS } from "#machines/request-queue/request.ts";
import { connectionError } from "./error-catalogue.ts";
import { localStore, sessionStore, storedToken } from "./storage.ts";

/** ofetch applies the timeout only to a request with no signal: whoever passes a signal also keeps the time. */
const client = ofetch.create({
  timeout: REQUEST_TIMEOUT_MS,
  credentials: "include",
  retry: false,
  ignoreResponseError: true,
});

let contentLanguage = DEFAULT_CONTENT_LANGUAGE;

export function setContentLanguage(language: Language): void {
  contentLanguage = language;
}

function apiHeaders(): Record<string, string> {
  const headers = {
    UserId: localStore.userId.get(),
    Authorization: storedToken(),
    [SHARE_HEADER]: shareKey(),
    AppKey: sessionStore.clientEnvironment.get()?.clientId,
    "Content-Language": contentLanguage,
  };
  return Object.fromEntries(Object.entries(headers).filter((entry): entry is [string, string] => Boolean(entry[1])));
}

/** The whole address, with the regional prefix in front of an API path. */
export function addressOf(path: string): string {
  const region = path.startsWith("/v1/") ? (localStore.regionPrefix.get() ?? "").split(/[/\\]/).filter(Boolean) : [];
  return new URL(["", ...region].join("/") + path, location.origin).href;
}

type Options = Pick<FetchOptions, "method" | "query" | "body" | "signal" | "responseType"> & {
  headers?: Record<string, string>;
};

/** Resolves whatever the status, and rejects with an `ApiError` when no reply comes. */
export async function http(path: string, options: Options = {}): Promise<FetchResponse<unknown>> {
  const address = addressOf(path);
  // A signed address may lie in an object store, which has no business with the token.
  const isOurs = new URL(address).origin === location.origin;
  const identity = isOurs ? { headers: { ...apiHeaders(), ...options.headers } } : { credentials: "omit" as const };
  try {
    return await client.raw(address, { ...options, ...identity });
  } catch (error) {
    throw connectionError(error);
  }
}
