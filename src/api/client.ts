import { pathOf } from "#core/contract/endpoint.ts";
import type { EndpointInput, EndpointKey, EndpointReply } from "#core/contract/endpoints.ts";
import { failureOf } from "#machines/failure.ts";
import { showToast } from "#src/ui/toast.ts";
import { addressIn } from "./http.ts";
import { isOverQuota, offerSpace } from "./over-quota.ts";
import { clearCache, enqueue, type QueueOptions, type Request } from "./queue.ts";
import { report } from "./report.ts";
import { ROUTES } from "./routes.ts";
import { currentRegion, storeRegion } from "./storage.ts";

export interface CallOptions extends QueueOptions {
  /** No toast, because the caller shows the error beside its cause. 401 and 403 still act. */
  quiet?: boolean;
}

interface Parts {
  params?: Record<string, string>;
  query?: object;
  body?: unknown;
}

function requestOf(key: EndpointKey, input: object = {}, region = currentRegion()): Request {
  const { params = {}, query, body }: Parts = input;
  const route = ROUTES[key];
  const path = pathOf(route).replace(/\{(\w+)\}/g, (_, name: string) => {
    if (!params[name]) throw new Error(`${key} needs the parameter "${name}".`);
    return encodeURIComponent(params[name]);
  });
  return {
    method: route.method,
    url: addressIn(region, path),
    query,
    body,
    anonymous: region !== currentRegion(),
  };
}

/** Calls an endpoint and resolves with its envelope's `data`. Rejects with an `ApiError`, having told the user. */
export async function call<Key extends EndpointKey>(
  key: Key,
  input?: EndpointInput<Key>,
  options: CallOptions = {},
): Promise<EndpointReply<Key>> {
  const { msg, data } = await enqueue(requestOf(key, input), options).catch((error: unknown) => {
    if (isOverQuota(error)) offerSpace(error, options);
    else report(failureOf(error), options);
    throw error;
  });
  if (msg && !options.quiet) showToast({ type: "success", title: msg });
  return data as EndpointReply<Key>;
}

/**
 * For a machine that decides for itself what a failure means: nothing is shown, and 401 and 403 do not act.
 * `region` sends it behind that prefix, and without credentials unless that is the current one.
 */
export async function callUnreported<Key extends EndpointKey>(
  key: Key,
  input?: EndpointInput<Key>,
  options: QueueOptions & { region?: string } = {},
): Promise<EndpointReply<Key>> {
  return (await enqueue(requestOf(key, input, options.region), options)).data as EndpointReply<Key>;
}

/** Sends all further requests behind a region's path prefix, or with null behind none. */
export function changeRegion(prefix: string | null): void {
  storeRegion(prefix ?? "");
  clearCache();
}
