import { pathOf, STREAM_PATHS } from "#core/contract/endpoint.ts";
import { ENDPOINTS } from "#core/contract/endpoints.ts";
import { RATE_LIMITS } from "#core/contract/limits.ts";
import { ApiError } from "#server/platform/api-error.ts";
import { Attempts, callerOf } from "#server/platform/attempts.ts";
import type { Config } from "#server/platform/config.ts";
import { traceOf } from "./request-log.ts";
import type { Gate, Http } from "./route.ts";

/** Each device has a rate of its own, and hundreds may share an address. */
const POSITION_ROUTES = new Set<string>([pathOf(ENDPOINTS.savePositions), STREAM_PATHS.osmand]);

/** A form on another site can post without asking first. The browser says so, and no script can unsay it. */
const isFromAnotherSite = ({ headers }: Http["env"]["incoming"]) =>
  headers["sec-fetch-site"] === "cross-site" || headers["sec-fetch-site"] === "same-site";

/** What every call of the API passes before its route. */
export function createCallGuard(config: Config, gate: Gate) {
  const calls = new Attempts(RATE_LIMITS.calls);

  /** A signed-in call counts against its account, so that an office behind one address does not share a limit. */
  const counting: Gate = {
    ...gate,
    async identify(http) {
      const user = await gate.identify(http);
      const trace = traceOf(http);
      trace.userId = user.id;
      calls.refund(trace.caller!);
      calls.begin(user.id);
      return user;
    },
  };

  return (route: string, handle: (http: Http, gate: Gate) => Promise<Response>) => {
    const isPosition = POSITION_ROUTES.has(route);
    return (http: Http) => {
      const caller = callerOf(http, config);
      Object.assign(traceOf(http), { route, caller, isPosition });
      const { incoming } = http.env;
      if (incoming.method !== "GET" && incoming.method !== "HEAD" && isFromAnotherSite(incoming))
        throw new ApiError("fromAnotherSite");
      if (!isPosition) calls.begin(caller);
      return handle(http, counting);
    };
  };
}
