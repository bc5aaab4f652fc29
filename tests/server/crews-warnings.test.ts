import { randomUUID } from "node:crypto";
import Papa from "papaparse";
import { afterAll, afterEach, beforeAll, expect, it, vi } from "vitest";
import { ERRORS } from "#core/contract/errors.ts";
import { lookAtDevices } from "#server/crews/watcher.ts";
import { beside, squareAround, walk } from "#tests/core/survey/crews/support.ts";
import { addDevice } from "./support/crews.ts";
import { TestServer } from "./support/test-server.ts";

let server: TestServer;
beforeAll(async () => void (server = await TestServer.start()));
afterAll(() => server.remove());
afterEach(() => void vi.useRealTimers());

const fence = squareAround();

async function crewWith(condition, more = {}) {
  const user = await server.addUser(randomUUID());
  const { spaceId } = user;
  const warning = await user.call("createWarning", { body: { spaceId, name: "Site", condition, ...more } });
  const records = async (filter = {}) =>
    (await user.call("listWarningRecords", { query: { spaceId, ...filter } })).items;
  return { user, spaceId, warning, records, start: Date.now() - 600_000 };
}

it("sets, changes and deletes a warning, and refuses a fence that crosses itself", async () => {
  const { user, spaceId, warning } = await crewWith({ kind: "leave", fence });
  const params = { id: warning.id };
  expect(await user.call("getWarning", { params })).toMatchObject({ condition: { fence, margin: 2 }, enabled: true });
  await user.call("updateWarning", {
    params,
    body: { name: "Quiet", condition: { kind: "silence", seconds: 60 }, enabled: false },
  });
  expect((await user.call("listWarnings", { query: { spaceId } })).items).toMatchObject([
    { name: "Quiet", enabled: false },
  ]);
  const crossed = { name: "Bow", condition: { kind: "enter", fence: [fence[0], fence[2], fence[1], fence[3]] } };
  expect((await user.attempt("updateWarning", { params, body: crossed })).code).toBe(ERRORS.fenceUnsound.code);
  await user.call("deleteWarning", { params });
  expect((await user.call("listWarnings", { query: { spaceId } })).total).toBe(0);
});

it("records a crossing in a backlog at its own time and place, once however often that is sent", async () => {
  const { user, records, start, warning } = await crewWith({ kind: "leave", fence }, { deviceKinds: ["drone"] });
  const [drone, boat] = [
    await addDevice(user, { kind: "drone", simulated: true }),
    await addDevice(user, { kind: "boat" }),
  ];
  const backlog = walk([80, 90, 101, 99, 101, 110, 120, 130], start).toReversed();
  await Promise.all([drone, drone, boat].map(({ report }) => report(backlog)));
  await user.call("deleteWarning", { params: { id: warning.id } });
  await user.call("deleteDevice", { params: { id: drone.id } });
  const time = new Date(start + 5000).toISOString();
  expect(await records()).toMatchObject([
    { kind: "leave", warningName: "Site", deviceName: "Rover", simulated: true, time, ...beside(110, 0) },
  ]);
});

it("does not fire again after a restart or a new name, nor while it is off", async () => {
  const condition = { kind: "height" as const, metres: 120 };
  const { user, records, start, warning } = await crewWith(condition);
  const drone = await addDevice(user);
  const fly = (second: number, height: number) => drone.report(walk([0, 0], start + second * 1000, { height }));
  const change = (fields) =>
    user.call("updateWarning", { params: { id: warning.id }, body: { name: "Ceiling", condition, ...fields } });
  await fly(0, 130);
  await server.restart();
  user.url = drone.client.url = server.running.url;
  await change({});
  await fly(2, 130);
  await change({ enabled: false });
  await fly(4, 100);
  await fly(6, 130);
  expect(await records()).toMatchObject([{ kind: "height", height: 130 }]);
});

it("warns once of a silent device, and not of one that has signed off", async () => {
  const { user, records } = await crewWith({ kind: "silence", seconds: 300 });
  const [silent, finished] = [await addDevice(user), await addDevice(user)];
  for (const { report } of [silent, finished]) await report(walk([0], Date.now()));
  await user.call("revokeDeviceToken", { params: { id: finished.id } });
  const counts = [];
  for (const _ of [200, 400, 600]) {
    vi.setSystemTime(Date.now() + 200_000);
    await lookAtDevices(server.running.platform, 0);
    counts.push((await records()).length);
  }
  expect([counts, await records()]).toMatchObject([[0, 1, 1], [{ deviceId: silent.id, ...beside(0, 0) }]]);
});

it("lists, acknowledges, exports and clears records", async () => {
  const { user, spaceId, records, start } = await crewWith({ kind: "leave", fence });
  const rover = await addDevice(user, { name: "=1+1" });
  await rover.report(walk([90, 110, 110, 90, 90, 110, 110], start, { height: -2.5 }));
  const [second, first] = await records();
  expect(await user.call("listOpenWarnings")).toEqual({ newest: [second, first], counts: { [spaceId]: 2 } });
  expect(await records({ from: start + 2000 })).toEqual([second]);
  expect(
    await server.admin.call("acknowledgeWarnings", { body: { spaceId: server.admin.spaceId, ids: [first.id] } }),
  ).toEqual({ count: 0 });
  expect(await user.call("acknowledgeWarnings", { body: { spaceId, until: first.createdAt } })).toEqual({ count: 1 });
  expect(await records({ state: "open" })).toEqual([second]);

  user.language = "ru-RU";
  const { fileName, text } = await user.call("exportWarningRecords", { query: { spaceId } });
  const { name } = await user.call("getCustomer");
  const [head, open, seen] = Papa.parse<string[]>(text, { delimiter: ";" }).data;
  expect([fileName, head[1], open.at(-1), seen.at(-1)]).toEqual(["Журнал тревог.csv", "Устройство", "", name]);
  const longitude = beside(110, 0).longitude.toFixed(9).replace(".", ",");
  expect([open[1], open[3], open[5], open[6], open[7]]).toEqual([
    "'=1+1",
    "Выход из геозоны",
    longitude,
    "-2,500",
    "Фиксированное",
  ]);
  expect([await user.call("clearWarningRecords", { body: { spaceId } }), await records()]).toEqual([
    { count: 1 },
    [second],
  ]);
});

it("goes with its group when that is purged", async () => {
  const { admin } = server;
  const { id: spaceId } = await admin.call("createGroup", { body: { name: "Gone" } });
  await admin.call("createWarning", { body: { spaceId, name: "Site", condition: { kind: "leave", fence } } });
  await (await addDevice(admin, { spaceId })).report(walk([90, 110, 110], Date.now() - 5000));
  await admin.call("deleteGroup", { params: { id: spaceId } });
  vi.setSystemTime(Date.now() + 31 * 86_400_000);
  await server.restart();
  await server.restart();
  const left = server.running.platform.db.withTables<{ spaces: { id: string } }>().selectFrom("spaces").select("id");
  expect(await left.where("id", "=", spaceId).execute()).toEqual([]);
});
