import type { ServerResponse } from "node:http";
import { RESPONSE_ALREADY_SENT } from "@hono/node-server/utils/response";
import { STREAM_PATHS } from "#core/contract/endpoint.ts";
import type { LiveEvent } from "#core/contract/schemas/files.ts";
import type { StreamRoute } from "#server/platform/http/route.ts";
import type { Platform } from "#server/platform/platform.ts";
import { spaceIdsOf } from "./members.ts";

const HEARTBEAT_MS = 20_000;
/** A reader this far behind is dropped. It refetches when it reconnects. */
const BACKLOG_BYTES = 2 ** 20;

export function liveEvents({ db, events }: Platform) {
  const open = new Set<ServerResponse>();

  const stream: StreamRoute = {
    methods: ["GET"],
    path: STREAM_PATHS.events,
    async handle(http, gate) {
      const user = await gate.identify(http);
      const spaceIds = await spaceIdsOf(db, user.id);
      const { outgoing } = http.env;
      if (outgoing.destroyed) return RESPONSE_ALREADY_SENT;

      const send = (text: string) => {
        if (outgoing.writableLength > BACKLOG_BYTES) outgoing.destroy();
        else if (!outgoing.writableEnded) outgoing.write(`${text}\n\n`);
      };
      const tell = (event: LiveEvent) => send(`data: ${JSON.stringify(event)}`);
      const stopEvents = events.subscribe((event) => {
        if (spaceIds.has(event.spaceId)) tell(event);
      });
      const stopAccess = events.access.subscribe(({ userId, spaceId, role }) => {
        if (userId !== user.id) return;
        if (role) spaceIds.add(spaceId);
        else spaceIds.delete(spaceId);
        tell({ subject: "group", id: spaceId, spaceId, projectId: null });
      });
      // Each beat also notices a sign-out.
      const heartbeat = setInterval(() => {
        send(":");
        gate.identify(http).catch(() => outgoing.end());
      }, HEARTBEAT_MS);
      open.add(outgoing);
      outgoing.once("close", () => {
        open.delete(outgoing);
        stopEvents();
        stopAccess();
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
  // A browser refetches everything when it reconnects.
  events.gap.subscribe(hangUp);
  return { streams: [stream], hangUp };
}
