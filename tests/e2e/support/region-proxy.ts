import { once } from "node:events";
import { createServer, request as forward } from "node:http";
import type { AddressInfo } from "node:net";

/** Sends each prefix to its installation and all else to the main one, as an operator's proxy does. */
export async function startRegionProxy() {
  /** By prefix. The main one's is empty. */
  const installations: Record<string, string> = {};
  const server = createServer((request, response) => {
    const origin = installations[`/${request.url.split("/")[1]}`] ?? installations[""];
    const onward = forward(
      origin + request.url,
      { method: request.method, headers: request.headers, agent: false },
      (reply) => {
        response.writeHead(reply.statusCode, reply.headers).flushHeaders();
        reply.on("error", () => response.destroy()).pipe(response);
      },
    );
    onward.on("error", () => (response.headersSent ? response.destroy() : response.writeHead(502).end("Bad Gateway")));
    response.on("close", () => onward.destroy());
    request.pipe(onward);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    installations,
    close() {
      server.closeAllConnections();
      server.close();
    },
  };
}
