import { once } from "node:events";
import { request } from "node:http";
import { connect } from "node:net";
import { json } from "node:stream/consumers";
import { expect, it, onTestFinished } from "vitest";
import { TestServer } from "./support/test-server.ts";

it("finishes a request under way, drops an unused connection, and takes no new one", async () => {
  const server = await TestServer.start();
  onTestFinished(() => server.remove());
  const { url, token, spaceId } = server.admin;
  const port = Number(new URL(url).port);
  const unused = connect(port, "127.0.0.1");
  await once(unused, "connect");
  const headers = { Authorization: token, Expect: "100-continue" };
  const underWay = request(`${url}/v1/file/projects`, { method: "POST", headers });
  await once(underWay, "continue");

  const closed = server.running.close();
  await once(unused, "close");
  await expect(once(connect(port, "127.0.0.1"), "connect")).rejects.toMatchObject({ code: "ECONNREFUSED" });
  const [response] = await once(underWay.end(JSON.stringify({ spaceId, name: "Last", system: null })), "response");
  expect(await json(response)).toMatchObject({ data: { name: "Last" } });
  await closed;

  await server.restart();
  expect((await server.admin.call("listProjects", { query: { spaceId } })).items).toMatchObject([{ name: "Last" }]);
});
