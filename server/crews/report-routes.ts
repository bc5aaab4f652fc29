import { STREAM_PATHS } from "#core/contract/endpoint.ts";
import { LIMITS } from "#core/contract/limits.ts";
import { ApiError } from "#server/platform/api-error.ts";
import type { Domain } from "#server/platform/domain.ts";
import { successReply } from "#server/platform/http/envelopes.ts";
import { type Http, publicRoute } from "#server/platform/http/route.ts";
import { tokenOf } from "#server/platform/http/token.ts";
import type { Intake } from "./intake.ts";
import { positionsOf, readOsmand, type Reported, traccarReport } from "./reported.ts";
import { limitBody } from "#server/platform/http/body.ts";

async function readForeign(http: Http): Promise<Reported> {
  await limitBody(http, LIMITS.jsonBodyBytes);
  const query = readOsmand(new URL(http.req.url).searchParams);
  const body = await http.req.text();
  if (!body) return query;
  if (!http.req.header("Content-Type")?.includes("json"))
    return readOsmand(new URLSearchParams(`${body}&${new URL(http.req.url).searchParams}`));
  const { data } = traccarReport.safeParse(await http.req.json().catch(() => null));
  if (!data) throw new ApiError("invalidRequest", { field: "body" });
  return { ...data, token: data.token || query.token };
}

/** A refused position is no failure of the request, or a phone would send it again for ever and nothing after it. */
export function reportRoutes(intake: Intake): Pick<Required<Domain>, "routes" | "streams"> {
  return {
    routes: [
      publicRoute("savePositions", ({ http, body }) => {
        const { positions, signOff } = "positions" in body ? body : { positions: [body] };
        return intake.report(tokenOf(http), positionsOf(positions), signOff);
      }),
    ],
    streams: [
      {
        methods: ["GET", "POST"],
        path: STREAM_PATHS.osmand,
        async handle(http) {
          const { token, positions } = await readForeign(http);
          return successReply(http, await intake.report(token, positions));
        },
      },
    ],
  };
}
