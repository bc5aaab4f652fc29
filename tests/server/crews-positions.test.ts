import { afterAll, afterEach, beforeAll, expect, it, vi } from "vitest";
import { ERRORS } from "#core/contract/errors.ts";
import { forgetOldTracks } from "#server/crews/crews.ts";
import { lookAtDevices } from "#server/crews/watcher.ts";
import { SITE, steps, walk } from "#tests/core/survey/crews/support.ts";
import { Client } from "./support/client.ts";
import { addDevice } from "./support/crews.ts";
import { TestServer } from "./support/test-server.ts";

const DAY = 86_400_000;
const OSMAND = "/v1/sim/position/osmand";
let server: TestServer;
let user: Client;
beforeAll(async () => void (user = (server = await TestServer.start()).admin));
afterAll(() => server.remove());
afterEach(() => void vi.useRealTimers());

const ago = (seconds: number) => Math.floor(Date.now() / 1000 - seconds) * 1000;

it("saves one position or a batch, and keeps them through a restart", async () => {
  const device = await addDevice(user);
  const time = ago(30);
  const whole = {
    ...SITE,
    solution: "float" as const,
    height: -3.25,
    accuracy: 0.3,
    speed: 0,
    heading: 0,
    satellites: 21,
    correctionAge: 2,
    battery: 80,
  };
  const zoned = `${new Date(time + 8 * 3_600_000).toISOString().slice(0, 19)}+08:00`;
  expect(await device.client.call("savePositions", { body: { ...whole, time: zoned } })).toEqual({
    stored: 1,
    repeated: 0,
    refused: [],
  });
  await device.report([
    { ...SITE, time: time / 1000 + 1 },
    { time: time + 2000, solution: "none", ...SITE },
  ]);
  await server.restart();
  expect((await device.track()).positions).toEqual([
    { ...whole, time },
    { ...SITE, time: time + 1000, solution: "unknown" },
    { time: time + 2000, solution: "none" },
  ]);
});

it("gives the same track however its positions arrive, and without the impossible one", async () => {
  const positions = walk(steps(0, 199, 1).with(77, 40_000), ago(400));
  const device = await addDevice(user);
  const shuffled = positions.map((_, at) => positions[(at * 73 + 77) % 200]);
  const receipts = await Promise.all(
    [shuffled.slice(0, 120), shuffled.slice(80), shuffled.slice(0, 1)].map(device.report),
  );
  expect(
    (["stored", "repeated"] as const).map((count) => receipts.reduce((sum, each) => sum + each[count], 0)),
  ).toEqual([200, 41]);
  expect(await device.track()).toMatchObject({ positions: positions.toSpliced(77, 1), strays: 1 });
});

it("refuses each bad position by itself, and tells the watchers why", async () => {
  const device = await addDevice(user);
  const [good] = walk([0], ago(5));
  const bad = [
    { latitude: 114.3, longitude: 30.5 },
    { time: ago(-3600) },
    { time: ago(40 * 86_400) },
    { time: "yesterday" },
    { longitude: null },
    { height: 1e9 },
  ];
  expect(await device.report([good, ...bad.map((each) => ({ ...good, ...each }))])).toEqual({
    stored: 1,
    repeated: 0,
    refused: ["offGlobe", "future", "expired", "unreadable", "unreadable", "offGlobe"].map((reason, at) => ({
      index: at + 1,
      reason,
    })),
  });
  const { news } = await user.call("getCrewNews", { query: { spaceId: user.spaceId } });
  expect(news.find(({ deviceId }) => deviceId === device.id)).toMatchObject({ positions: [good], trouble: "offGlobe" });
  expect((await device.client.attempt("savePositions", { body: { lat: 1, lon: 2 } })).code).toBe(
    ERRORS.invalidRequest.code,
  );
  for (const [body, field] of [
    [{ ...good, height: "12" }, "height"],
    [{ positions: [good, { ...good, height: "12" }] }, "positions.1.height"],
  ])
    expect((await device.client.attempt("savePositions", { body })).data.params).toEqual({ field });
  const minute = Math.floor(ago(600) / 60_000) * 60_000;
  expect((await device.report(steps(0, 1200, 1).map((at) => ({ ...SITE, time: minute + at })))).refused).toEqual([
    { index: 1200, reason: "tooDense" },
  ]);
});

it("takes the OsmAnd protocol in knots, and Traccar Client's JSON in metres a second", async () => {
  const { token, track } = await addDevice(user);
  const [phone, time] = [new Client(user.url), ago(60)];
  const iso = (second: number) => new Date(time + second * 1000).toISOString();
  const post = (body: string, type: string) =>
    phone.fetch(OSMAND, { method: "POST", body, headers: { "Content-Type": type } });
  const located = (second, coords) => ({
    timestamp: iso(second),
    coords: { ...SITE, ...coords },
    is_moving: true,
    battery: { level: 0.57, is_charging: false },
    extras: {},
  });
  const replies = [
    await phone.fetch(
      `${OSMAND}?id=${token}&lat=55.75&lon=37.6&timestamp=${time / 1000}&speed=10&bearing=270&altitude=35&accuracy=8&batt=75&hdop=1`,
    ),
    await phone.fetch(`${OSMAND}?deviceid=${token.toUpperCase()}&location=55.75,37.6&timestamp=${time + 1000}`, {
      method: "POST",
    }),
    await post(
      `id=${token}&lat=55.75&lon=37.6&timestamp=${iso(2).slice(0, 19).replace("T", "+")}&valid=false`,
      "application/x-www-form-urlencoded",
    ),
    await post(
      JSON.stringify({ device_id: token, location: located(3, { speed: 10, heading: 90, altitude: 36, accuracy: 4 }) }),
      "application/json",
    ),
    await post(
      JSON.stringify({ device_id: token, location: [located(4, { speed: -1, heading: -1 }), { coords: {} }] }),
      "application/json",
    ),
    await phone.fetch(`${OSMAND}?id=${token}&lat={0}&lon={1}`),
    await phone.fetch(`${OSMAND}?id=123456&lat=55.75&lon=37.6`),
    await post("{", "application/json"),
  ];
  expect(replies.map(({ status }) => status)).toEqual([200, 200, 200, 200, 200, 200, 401, 400]);
  const placed = (second, more = {}) => ({ ...SITE, solution: "unknown", time: time + second * 1000, ...more });
  expect((await track()).positions).toEqual([
    placed(0, { speed: 5.144, heading: 270, height: 35, accuracy: 8, battery: 75 }),
    placed(1),
    { time: time + 2000, solution: "none" },
    placed(3, { speed: 10, heading: 90, height: 36, accuracy: 4, battery: 57 }),
    placed(4, { battery: 57 }),
  ]);
});

it("reads a decimal comma only where it can be nothing else", async () => {
  const { token, track } = await addDevice(user);
  const queries = ["lat=55,75&lon=37,6&altitude=12,5", "location=55,75,37,6", "location=55.75,37.6,9&altitude=0x10"];
  for (const [at, query] of queries.entries())
    await user.fetch(`${OSMAND}?id=${token}&timestamp=${ago(30 - 5 * at)}&${query}`);
  expect((await track()).positions.map(({ latitude, longitude, height }) => [latitude, longitude, height])).toEqual([
    [55.75, 37.6, 12.5],
    [55.75, 37.6, undefined],
  ]);
});

it("refuses positions of a batch that have no time, and lets a device sign off with its last", async () => {
  const { client, report, track } = await addDevice(user);
  expect(await report([SITE, { ...SITE, time: ago(9) }, { ...SITE, time: null }])).toEqual({
    stored: 1,
    repeated: 0,
    refused: [0, 2].map((index) => ({ index, reason: "unreadable" })),
  });
  await client.call("savePositions", { body: { positions: walk([1], ago(5)), signOff: true } });
  expect((await track()).positions).toHaveLength(2);
  expect((await client.attempt("savePositions", { body: SITE })).status).toBe(401);
});

it("lets a token do nothing but report, and only until it is replaced or revoked", async () => {
  const { id, client, track } = await addDevice(user);
  const statusOf = async (token: string) =>
    (await Object.assign(new Client(user.url), { token }).attempt("savePositions", { body: SITE })).status;
  expect((await client.attempt("listSpaces")).status).toBe(401);
  const { token } = await user.call("renewDeviceToken", { params: { id } });
  expect([
    await statusOf(client.token),
    await statusOf(user.token),
    await statusOf(""),
    await statusOf(`Bearer ${token}`),
  ]).toEqual([401, 401, 401, 200]);
  await user.call("revokeDeviceToken", { params: { id } });
  expect(await statusOf(token)).toBe(401);
  expect((await track()).positions).toHaveLength(1);
  await user.call("deleteDevice", { params: { id } });
  expect(await track()).toBeUndefined();
});

it("hears a member's phone only while they are in the group, and lets only them start it", async () => {
  const [{ id: spaceId }, member] = [
    await user.call("createGroup", { body: { name: "Crew" } }),
    await server.addUser("lena"),
  ];
  const { code } = await user.call("createInvitation", { body: { groupId: spaceId, role: "viewer" } });
  await member.call("joinGroup", { body: { code } });
  const statusOf = async ({ token }) =>
    (await Object.assign(new Client(user.url), { token }).attempt("savePositions", { body: SITE })).status;
  const [first, second] = [
    await member.call("shareOwnPosition", { body: { spaceId } }),
    await member.call("shareOwnPosition", { body: { spaceId } }),
  ];
  expect(second).toMatchObject({ id: first.id, name: "lena", kind: "phone", personal: true });
  expect([await statusOf(first), await statusOf(second)]).toEqual([401, 200]);
  expect((await user.attempt("renewDeviceToken", { params: { id: first.id } })).code).toBe(
    ERRORS.deviceIsPersonal.code,
  );
  await user.call("removeMember", { body: { groupId: spaceId, userId: member.userId } });
  const rover = await addDevice(user, { spaceId });
  expect([await statusOf(second), await statusOf(rover)]).toEqual([401, 200]);
  await user.call("deleteGroup", { params: { id: spaceId } });
  expect(await statusOf(rover)).toBe(401);
});

it("passes every position to a watcher once, and starts afresh one who was long away", async () => {
  const watcher = await server.addUser("watcher");
  const { spaceId } = watcher;
  const devices = await Promise.all(steps(1, 20, 1).map(() => addDevice(watcher)));
  const { sequence } = await watcher.call("getCrewNews", { query: { spaceId } });
  const positions = walk([0, 1, 2], ago(10));
  for (const position of positions) await Promise.all(devices.map(({ report }) => report([position])));
  const heard = await watcher.call("getCrewNews", { query: { spaceId, after: sequence } });
  for (const { id } of devices)
    expect(heard.news.flatMap((each) => (each.deviceId === id ? each.positions : []))).toEqual(positions);
  expect(await watcher.call("getCrewNews", { query: { spaceId, after: heard.sequence } })).toMatchObject({
    afresh: false,
    news: [],
  });

  vi.setSystemTime(Date.now() + 180_000);
  await lookAtDevices(server.running.platform, 0);
  const late = await watcher.call("getCrewNews", { query: { spaceId, after: sequence } });
  expect([late.afresh, late.news.map((each) => each.positions)]).toEqual([true, devices.map(() => [positions[2]])]);
});

it("keeps tracks for the days that the space sets, and then forgets them", async () => {
  const owner = await server.addUser("keeper");
  const [{ spaceId }, rover, simulated] = [owner, await addDevice(owner), await addDevice(owner, { simulated: true })];
  const start = Date.now();
  await rover.report([...walk([0], start - 3 * DAY), ...walk([0], start - DAY)]);
  await simulated.report(walk([0], start));
  const counts = () =>
    Promise.all([3, 1].map(async (days) => (await rover.track(start - days * DAY))?.positions.length));
  expect([await owner.call("getCrewSettings", { query: { spaceId } }), await counts()]).toEqual([
    { keepDays: 30 },
    [1, 1],
  ]);

  await owner.call("setCrewSettings", { body: { spaceId, keepDays: 2 } });
  await forgetOldTracks(server.running.platform.db);
  await owner.call("setCrewSettings", { body: { spaceId, keepDays: 4 } });
  expect(await counts()).toEqual([undefined, 1]);
  vi.setSystemTime(start + 5 * DAY);
  await forgetOldTracks(server.running.platform.db);
  expect((await owner.call("listDevices", { query: { spaceId } })).items.map(({ id }) => id)).toEqual([rover.id]);
  expect((await owner.call("getCrewNews", { query: { spaceId } })).news).toMatchObject([{ positions: [] }]);
});
