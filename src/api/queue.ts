import { createActor, fromPromise } from "xstate";
import { type Envelope, isEnvelope, SUCCESS_CODE } from "#core/contract/envelope.ts";
import type { CachePolicy } from "#machines/request-queue/cache.ts";
import { flightMachine, type Outcome } from "#machines/request-queue/flight-machine.ts";
import { requestQueueMachine } from "#machines/request-queue/request-queue-machine.ts";
import type { ApiRequest } from "#machines/request-queue/request.ts";
import { CLIENT_CODES } from "./api-error.ts";
import { connectionError, queueError, replyError } from "./error-catalogue.ts";
import { http } from "./http.ts";

/** With `anonymous`, it goes without credentials. */
export type Request = ApiRequest & { anonymous?: boolean };

async function fetchEnvelope({ method, url, query, body, anonymous }: Request, signal: AbortSignal): Promise<Envelope> {
  const response = await http(url, {
    method,
    query,
    body: JSON.stringify(body),
    signal,
    anonymous,
    responseType: "json",
  });
  const reply = response._data;
  if (response.ok && isEnvelope(reply) && reply.code === SUCCESS_CODE) return reply;
  throw replyError(response.status, reply);
}

const waiting = new Map<string, (outcome: Outcome) => void>();
let callerCount = 0;

const send = fromPromise<unknown, ApiRequest>(({ input, signal }) => fetchEnvelope(input, signal));
const queue = createActor(
  requestQueueMachine.provide({
    actors: { flight: flightMachine.provide({ actors: { send } }) },
    actions: { answer: (_, { callerId, outcome }) => waiting.get(callerId)?.(outcome) },
  }),
  { input: { now: () => Date.now() } },
).start();

export interface QueueOptions {
  signal?: AbortSignal;
  /** Keep the reply, and take one that was kept. */
  cache?: boolean | CachePolicy;
}

export function enqueue(request: Request, { signal, cache }: QueueOptions): Promise<Envelope> {
  if (signal?.aborted) return Promise.reject(queueError(CLIENT_CODES.cancelled));
  const callerId = String(++callerCount);
  // Within the abort itself, so that a refetch made in the same tick finds the place empty.
  const leave = () => queue.send({ type: "abort", callerId });
  return new Promise((resolve, reject) => {
    waiting.set(callerId, (outcome) => {
      waiting.delete(callerId);
      signal?.removeEventListener("abort", leave);
      if ("reply" in outcome) resolve(outcome.reply as Envelope);
      else reject("code" in outcome ? queueError(outcome.code) : connectionError(outcome.error));
    });
    signal?.addEventListener("abort", leave);
    const policy = cache === true ? {} : cache || undefined;
    queue.send({ type: "request", callerId, request, page: location.pathname, cache: policy });
  });
}

export function clearCache(): void {
  queue.send({ type: "clearCache" });
}
