import type { ServerResponse } from "node:http";
import { RESPONSE_ALREADY_SENT } from "@hono/node-server/utils/response";
import { STREAM_PATHS } from "#core/contract/endpoint.ts";
import type { StreamRoute } from "#server/platform/http/route.ts";
import type { Platform } from "#server/platform/platform.ts";
import { spaceIdsOf } from "./spaces.ts";

const HEARTBEAT_MS = 20_000;
/** A reader this far behind is dropped. It refetches when it reconnects. */
const BACKLOG_BYTES = 2 ** 20;

export function liveEvents({ db, events }: Platform) {
  const open = new Set<ServerResponse>();

  const stream: StreamRoute = {
    methods: ["GET"],
    path: STREAM_PATHS.events,
    async handle(http, gate) {
      const audience = async () => spaceIdsOf(db, (await gate.identify(http)).id);
      let spaceIds = await audience();
      const { outgoing } = http.env;
      if (outgoing.destroyed) return RESPONSE_ALREADY_SENT;

      const send = (text: string) => {
        if (outgoing.writableLength > BACKLOG_BYTES) outgoing.destroy();
        else if (!outgoing.writableEnded) outgoing.write(`${text}\n\n`);
      };
      const unsubscribe = events.subscribe((event) => {
        if (spaceIds.has(event.spaceId)) send(`data: ${JSON.stringify(event)}`);
      });
      // Each beat also notices a sign-out or a change of membership.
      const heartbeat = setInterval(() => {
        send(":");
        audience().then(
          (current) => (spaceIds = current),
          () => outgoing.end(),
        );
      }, HEARTBEAT_MS);
      open.add(outgoing);
      outgoing.once("close", () => {
        open.delete(outgoing);
        unsubscribe();
        clearInterval(heartbeat);
      });

      outgoing.writeHead(200, {
        "Content-Type": "text/event-stream",
        "Cache-Control": "no-store, no-transform",
        "X-Accel-Buffering": "no",
      });
      if (http.req.method === "HEAD") outgoing.end();
      else send(":");
      return RESPONSE_ALREADY_SENT;
    },
  };

  const hangUp = () => {
    for (const outgoing of open) outgoing.end();
  };
  return { streams: [stream], hangUp };
}
