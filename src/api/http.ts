import { SHARE_HEADER } from "#core/contract/endpoint.ts";
import { shareKey } from "./visit.ts";
import { type FetchOptions, type FetchResponse, ofetch } from "ofetch";
import { DEFAULT_CONTENT_LANGUAGE, type Language } from "#core/contract/languages.ts";
import { REQUEST_TIMEOUT_MS } from "#machines/request-queue/request.ts";
import { connectionError } from "./error-catalogue.ts";
import { currentRegion, localStore, sessionStore, storedToken } from "./storage.ts";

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

function apiHeaders(anonymous: boolean): Record<string, string> {
  const credentials = { UserId: localStore.userId.get(), Authorization: storedToken(), [SHARE_HEADER]: shareKey() };
  const headers = {
    ...(!anonymous && credentials),
    AppKey: sessionStore.clientEnvironment.get()?.clientId,
    "Content-Language": contentLanguage,
  };
  return Object.fromEntries(Object.entries(headers).filter((entry): entry is [string, string] => Boolean(entry[1])));
}

/** The whole address, with a region's prefix in front of an API path. */
export function addressIn(region: string, path: string): string {
  return new URL(path.startsWith("/v1/") ? region + path : path, location.origin).href;
}

export const addressOf = (path: string): string => addressIn(currentRegion(), path);

type Options = Pick<FetchOptions, "method" | "query" | "body" | "signal" | "responseType"> & {
  headers?: Record<string, string>;
  /** For a request to another region, which may be another server and must not be shown this one's token. */
  anonymous?: boolean;
};

/** Resolves whatever the status, and rejects with an `ApiError` when no reply comes. */
export async function http(
  path: string,
  { anonymous = false, ...options }: Options = {},
): Promise<FetchResponse<unknown>> {
  const address = addressOf(path);
  // A signed address may lie in an object store, which has no business with the token.
  const isOurs = new URL(address).origin === location.origin;
  const identity = isOurs
    ? { headers: { ...apiHeaders(anonymous), ...options.headers } }
    : { credentials: "omit" as const };
  try {
    return await client.raw(address, { ...options, ...identity });
  } catch (error) {
    throw connectionError(error);
  }
}
