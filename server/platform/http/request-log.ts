import { randomUUID } from "node:crypto";
import type { IncomingMessage, ServerResponse } from "node:http";
import { STREAM_PATHS } from "#core/contract/endpoint.ts";
import { log } from "#server/platform/log.ts";
import type { Http } from "./route.ts";

/** All that the log may say of a request. Its address is not here, since paths and queries carry tokens. */
interface Trace {
  requestId: string;
  /** The pattern, such as `/v1/file/content/:token`. The client's pages and files have none. */
  route?: string;
  caller?: string;
  userId?: string;
  /** Of an error envelope. */
  code?: string;
  /** It comes many times a second, whatever its outcome. */
  isPosition?: boolean;
}

const traces = new WeakMap<ServerResponse, Trace>();

export const traceOf = (http: Http): Trace => traces.get(http.env.outgoing)!;

/** For a line about this request. */
export function logOf(http: Http) {
  const { requestId, route } = traceOf(http);
  return log.child({ requestId, method: http.req.method, route });
}

/** Changes and refusals are news. Reads, the chunks of an upload and positions would drown them. */
function levelOf(method: string | undefined, status: number, { route, isPosition }: Trace) {
  const isRoutine = method === "GET" || method === "HEAD" || route?.startsWith(`${STREAM_PATHS.tus}/`);
  return isPosition || (isRoutine && status < 400) ? "debug" : "info";
}

/** Gives a request its id, and a line once it has ended. A caller's own id is not taken, as it could be anything. */
export function traceRequest({ method }: IncomingMessage, response: ServerResponse): void {
  const trace: Trace = { requestId: randomUUID() };
  const start = performance.now();
  traces.set(response, trace);
  response.setHeader("X-Request-Id", trace.requestId);
  // A shared download has ten listeners already, and Node would warn of a leak.
  response.setMaxListeners(20);
  response.once("close", () => {
    const level = levelOf(method, response.statusCode, trace);
    if (!log.isLevelEnabled(level)) return;
    const { requestId, route, caller, userId, code } = trace;
    const status = response.headersSent ? response.statusCode : undefined;
    const ms = Math.round(performance.now() - start);
    log[level](
      { requestId, method, route, status, code, ms, caller, userId },
      response.writableEnded ? "Request" : "Request cut off",
    );
  });
}
