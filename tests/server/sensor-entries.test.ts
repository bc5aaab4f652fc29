import { sql } from "kysely";
import { afterAll, beforeAll, beforeEach, expect, it } from "vitest";
import { ERRORS } from "#core/contract/errors.ts";
import { Client } from "./support/client.ts";
import { TestServer } from "./support/test-server.ts";

let server: TestServer;
let admin: Client;
beforeAll(
  async () => void (admin = (server = await TestServer.start({ environment: { TRUSTED_PROXIES: "1" } })).admin),
);
afterAll(() => server.remove());

let callers = 0;
beforeEach(async () => {
  callers++;
  await sql`delete from "sensorEntries"`.execute(server.running.platform.db);
});

const REQUEST = { serial: "0034567", iccid: "89860012345678901234", contact: "office@example.test" };

/** With no account, and from an address that no other test has used. */
async function submit(more = {}, caller = `192.0.2.${callers}`) {
  const response = await new Client(admin.url).fetch("/v1/sim/sensor-infos", {
    method: "POST",
    headers: { "X-Forwarded-For": caller },
    body: JSON.stringify({ ...REQUEST, ...more }),
  });
  return { status: response.status, ...(await response.json()) };
}
const list = async (query = {}) => (await admin.call("listSensorEntries", { query })).items;
const serials = async (query = {}) => (await list(query)).map(({ serial }) => serial);
const mark = (params, done: boolean) => admin.call("markSensorEntry", { params, body: { done } });

it("stores a request as it was meant, and once however often it is sent", async () => {
  const typed = {
    serial: " gx 12-34",
    iccid: "8986 00b1-1912 3456 7890",
    contact: " 李伟\n１３８ 0013 8000",
    brand: "mate",
  };
  const replies = await Promise.all([submit(typed), submit(typed)]);
  expect(replies).toMatchObject(Array(2).fill({ status: 200, data: null }));
  expect(await list()).toMatchObject([
    { serial: "GX12-34", iccid: "898600B1191234567890", contact: "李伟 138 0013 8000", brand: "mate", doneAt: null },
  ]);
});

it.each([
  ["serial", ""],
  ["serial", "=1+1"],
  ["serial", "A".repeat(41)],
  ["iccid", "356938035643809"],
  ["iccid", 8986001234567890],
  ["contact", "call me"],
  ["contact", "12345"],
  ["contact", "a@example.test\0"],
  ["contact", `${"a".repeat(120)}@example.test`],
  ["imei", "356938035643809"],
])("refuses the %s %j, and names it", async (field, value) => {
  expect(await submit({ [field]: value })).toMatchObject({ status: 400, data: { params: { field } } });
  expect(await list()).toEqual([]);
});

it("takes twenty from one caller, even at once, and goes on taking from others", async () => {
  const replies = await Promise.all(Array.from({ length: 23 }, (_, nth) => submit({ serial: `SN${nth}` })));
  expect(replies.filter(({ status }) => status === 429)).toHaveLength(3);
  expect((await submit({}, "198.51.100.1")).status).toBe(200);
  expect(await list()).toHaveLength(21);
});

it("takes no more while ten thousand are open", async () => {
  await sql`with recursive numbers (n) as (select 1 union all select n + 1 from numbers where n < 9999)
    insert into "sensorEntries" select n, n, '', '', null, '', '', null from numbers`.execute(
    server.running.platform.db,
  );
  await submit();
  expect((await submit({ serial: "LATE" })).code).toBe(ERRORS.tooManySensorEntries.code);
  await mark((await list({ search: REQUEST.serial }))[0], true);
  expect((await submit({ serial: "LATE" })).status).toBe(200);
});

it("lists the newest first, and finds a number however it is grouped", async () => {
  await submit({ serial: "ONE", contact: "Пётр +7 (900) 555-01-02" });
  await submit({ serial: "TWO", iccid: "898600B1191234567890" });
  expect(await serials()).toEqual(["TWO", "ONE"]);
  expect(await serials({ page: 2, pageSize: 1 })).toEqual(["ONE"]);
  const found = await Promise.all(["00b1 19", "900 5550102", "петр", "tw", "%"].map((search) => serials({ search })));
  expect(found).toEqual([["TWO"], ["ONE"], ["ONE"], ["TWO"], []]);
});

it("marks done, opens again and deletes, and takes a request anew once it is done", async () => {
  await submit();
  const [first] = await list();
  const done = await mark(first, true);
  expect(done.doneAt > done.createdAt).toBe(true);
  expect(await mark(first, true)).toEqual(done);
  expect([await list({ status: "open" }), await list({ status: "done" })]).toEqual([[], [done]]);

  await submit();
  const [second] = await list({ status: "open" });
  const reopening = await admin.attempt("markSensorEntry", { params: first, body: { done: false } });
  expect(reopening.code).toBe(ERRORS.sensorEntryOpenAlready.code);
  await admin.call("deleteSensorEntry", { params: second });
  expect((await admin.attempt("deleteSensorEntry", { params: second })).status).toBe(404);
  await mark(first, false);
  expect(await list()).toEqual([first]);
});

it("exports what the filter lets through, with every digit and nothing that runs", async () => {
  for (const contact of ["+7 900 555-01-02", '=1+1,"@x";-2 a@example.test', "010 12345678"]) await submit({ contact });
  await submit({ serial: "OTHER" });
  const exported = async (query) => {
    const { text } = await admin.call("exportSensorEntries", { query });
    return text.replaceAll(/\d{4}-\d\d-\d\d \d\d:\d\d:\d\d/g, "TIME").split("\r\n");
  };
  const device = '"=""0034567""","=""89860012345678901234"""';
  expect(await exported({ search: "0034567" })).toEqual([
    '\ufeff"Device serial","ICCID","Contact","Brand","Received (UTC)","Done (UTC)"',
    `${device},"=""010 12345678""","","TIME",""`,
    `${device},"'=1+1,'""@x"";'-2 a@example.test","","TIME",""`,
    `${device},"=""+7 900 555-01-02""","","TIME",""`,
    "",
  ]);

  await mark((await list())[0], true);
  admin.language = "ru-RU";
  expect((await exported({ status: "done" })).slice(1)).toEqual([
    '"OTHER";"=""89860012345678901234""";"office@example.test";"";"TIME";"TIME"',
    "",
  ]);
});
