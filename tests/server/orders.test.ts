import { sql } from "kysely";
import { afterAll, afterEach, beforeAll, describe, expect, it, vi } from "vitest";
import type { Plan } from "#core/contract/schemas/orders.ts";
import { type Client, until } from "./support/client.ts";
import { driveOf } from "./support/drive.ts";
import { createOffice } from "./support/office.ts";
import { addPlan, orderByTransfer, outcome, PLAN, requestFor, SETTINGS } from "./support/shop.ts";
import { TestServer } from "./support/test-server.ts";

const DAY = 86_400_000;
let server: TestServer;
beforeAll(async () => void (server = await TestServer.start()));
afterAll(() => server.remove());
afterEach(() => void vi.useRealTimers());

const vipOf = (client: Client) => client.call("getVipInfo", { query: { spaceId: client.spaceId } });
const infoOf = (client: Client) => client.call("getSpaceInfo", { query: { spaceId: client.spaceId } });
const confirm = (orderNo: string) => server.admin.attempt("confirmTransfer", { body: { orderNo } });

async function buy(buyer: Client, plan: Plan): Promise<string> {
  const orderNo = await orderByTransfer(buyer, plan);
  expect(await outcome(confirm(orderNo))).toBe("ok");
  return orderNo;
}

/** Sessions do not last that long. */
async function travel(time: number | string, ...clients: Client[]): Promise<void> {
  const people = await Promise.all(clients.map((client) => client.call("getCustomer")));
  vi.setSystemTime(time);
  await server.admin.signIn();
  for (const [index, { email }] of people.entries()) {
    const { spaceId } = clients[index];
    (await clients[index].signIn({ name: "", email, password: "another horse 2" })).spaceId = spaceId;
  }
}

it("sells nothing and limits nothing when fresh, and takes no order that cannot be paid or adds nothing", async () => {
  const { owner } = await createOffice(server);
  expect((await owner.call("listOffers")).plans).toEqual([]);
  expect(await vipOf(owner)).toMatchObject({ status: "free", term: null, expiresAt: null });
  expect(await infoOf(owner)).toMatchObject({ quotaBytes: null, freeBytes: null, memberLimit: null, memberCount: 1 });
  const body = requestFor(owner, await addPlan(server.admin));
  expect(await outcome(owner.attempt("createOrder", { body }))).toBe("planAddsNothing");
  await server.admin.call("setSaleSettings", { body: { ...SETTINGS, transferInstructions: "" } });
  expect(await outcome(owner.attempt("createOrder", { body }))).toBe("methodUnavailable");
  expect((await fetch(`${owner.url}/v1/sale/stripe-webhook`, { method: "POST" })).status).toBe(404);
});

describe("with bank transfers", () => {
  let plan: Plan;
  beforeAll(async () => {
    await server.admin.call("setSaleSettings", { body: SETTINGS });
    plan = await addPlan(server.admin);
  });

  it("refuses a plan that is not well formed", async () => {
    const usd = (amount: number) => ({ currency: "USD", amount });
    for (const prices of [[], [usd(19.99)], [usd(0)], [usd(1), usd(2)], [{ currency: "XXX", amount: 1 }]]) {
      expect(await outcome(server.admin.attempt("createPlan", { body: { ...PLAN, prices } }))).toBe("invalidRequest");
    }
  });

  it("prices an order itself, refuses one that was shown another price, and keeps the price of one that is placed", async () => {
    const [buyer, own] = [await server.addUser("prices"), await addPlan(server.admin)];
    const shown = requestFor(buyer, own);
    const attempt = (changes: object) => outcome(buyer.attempt("createOrder", { body: { ...shown, ...changes } }));
    expect([await attempt({ amount: 1 }), await attempt({ currency: "JPY" })]).toEqual([
      "priceChanged",
      "priceChanged",
    ]);
    const [order, again] = await Promise.all([1, 2].map(() => buyer.call("createOrder", { body: shown })));
    expect(order).toMatchObject({
      status: "created",
      amount: 1999,
      currency: "USD",
      methods: ["transfer"],
      id: again.id,
    });

    const change = (changes: object) => server.admin.call("updatePlan", { params: own, body: { ...PLAN, ...changes } });
    await change({ quotaBytes: 500 });
    expect(await attempt({})).toBe("priceChanged");
    await change({ onSale: false, prices: [{ currency: "USD", amount: 5000 }] });
    expect(await attempt({})).toBe("planNotOnSale");
    expect((await buyer.call("listOffers")).plans.map(({ id }) => id)).not.toContain(own.id);
    await server.admin.call("deletePlan", { params: own });

    const { orderNo } = order;
    expect(await outcome(confirm(orderNo))).toBe("notATransfer");
    expect(await outcome(buyer.attempt("payOrder", { body: { orderNo, method: "stripe" } }))).toBe("methodUnavailable");
    const chosen = await buyer.call("payOrder", { body: { orderNo, method: "transfer" } });
    expect(chosen.order).toMatchObject({
      status: "awaitingPayment",
      amount: 1999,
      transferInstructions: "IBAN XX00 1234",
    });
    expect((await infoOf(buyer)).quotaBytes).toBe(10);
    const confirmed = await Promise.all([1, 2].map(() => outcome(confirm(orderNo))));
    expect(confirmed.toSorted()).toEqual(["ok", "orderMovedOn"]);
    expect(await vipOf(buyer)).toMatchObject({ term: { quotaBytes: 1000 }, upcoming: [] });
    const paid = await buyer.call("getOrder", { query: { orderNo: orderNo.replace("-", " ") } });
    expect(paid).toMatchObject({ status: "paid", seller: "Survey Ltd", methods: [] });
    expect(paid.history.map(({ kind, by }) => `${kind} ${by}`)).toEqual([
      "created prices",
      "transferChosen prices",
      "paid Administrator",
    ]);
    expect(await outcome(buyer.attempt("cancelOrder", { body: { orderNo } }))).toBe("orderMovedOn");
  });

  it("keeps the orders of a group that is purged", async () => {
    const { owner, groupId } = await createOffice(server);
    await buy(owner, plan);
    const orderNo = await orderByTransfer(owner, plan);
    const longAgo = new Date(Date.now() - 31 * DAY).toISOString();
    await sql`update spaces set "deletedAt" = ${longAgo} where id = ${groupId}`.execute(server.running.platform.db);
    await server.restart();
    owner.url = server.running.url;
    await until(async () => (await owner.call("listGroups")).total === 0);
    const { items } = await owner.call("listOwnOrders");
    expect(items.map(({ status, spaceName }) => `${status} ${spaceName}`)).toEqual(["cancelled Office", "paid Office"]);
    expect(await outcome(confirm(orderNo))).toBe("orderSpaceGone");
    expect((await server.admin.call("refundTransfer", { body: { orderNo: items[1].orderNo } })).status).toBe(
      "refunded",
    );
  });

  // The server's timestamps never go back, so what restarts it comes before what moves the clock.
  it("gives every reader the same quota, and at the end of the term stops uploads and nothing else", async () => {
    const buyer = await server.addUser("readers");
    const { roots, file, refusal } = await driveOf(buyer);
    const upload = (size: number) => refusal("initUpload", { body: { folderId: roots["01"], name: "b.bin", size } });
    const quotas = async () => [
      (await infoOf(buyer)).quotaBytes,
      (await buyer.call("listSpaces")).items[0].quotaBytes,
      (await server.admin.attempt("listAccounts", { query: { search: "readers" } })).data.items[0].allowedBytes,
    ];
    expect([await quotas(), await upload(11)]).toEqual([[10, 10, 10], "quotaExceeded"]);
    await buy(buyer, plan);
    const stored = await file(roots["01"], "a.bin", "x".repeat(600));
    expect([await quotas(), await upload(401)]).toEqual([[1000, 1000, 1000], "quotaExceeded"]);
    expect(await infoOf(buyer)).toMatchObject({ usedBytes: 600, freeBytes: 400 });

    const end = Date.parse((await vipOf(buyer)).expiresAt);
    await travel(end - 1, buyer);
    expect(await quotas()).toEqual([1000, 1000, 1000]);
    await travel(end, buyer);
    expect([await quotas(), await upload(1)]).toEqual([[10, 10, 10], "quotaExceeded"]);
    expect(await vipOf(buyer)).toMatchObject({ status: "expired", term: { planName: "Team" } });
    expect(await buyer.download("file-version", stored.versionId)).toHaveLength(600);
  });

  it("never lowers a quota that the administrator has set, nor hands a plan on to a new group", async () => {
    const buyer = await server.addUser("granted");
    await buy(buyer, plan);
    const { id } = await buyer.call("createGroup", { body: { name: "New" } });
    expect((await buyer.call("getSpaceInfo", { query: { spaceId: id } })).quotaBytes).toBe(10);
    await server.admin.call("updateAccount", { params: { id: buyer.userId }, body: { quotaBytes: 5000 } });
    expect((await infoOf(buyer)).quotaBytes).toBe(5000);
  });

  it("extends a term by a renewal, and takes it back with the refund", async () => {
    const buyer = await server.addUser("renewing");
    await travel("2040-01-15T12:00:00.000Z", buyer);
    await buy(buyer, plan);
    await travel("2040-02-01T00:00:00.000Z", buyer);
    const orderNo = await buy(buyer, plan);
    expect((await vipOf(buyer)).expiresAt).toBe("2040-03-15T12:00:00.000Z");
    const refunded = await server.admin.call("refundTransfer", { body: { orderNo } });
    expect(refunded).toMatchObject({ status: "refunded", refundedAmount: 1999 });
    expect(await vipOf(buyer)).toMatchObject({ status: "active", expiresAt: "2040-02-15T12:00:00.000Z" });
    expect(await outcome(confirm(orderNo))).toBe("orderMovedOn");
  });

  it("limits joining, and throws nobody out", async () => {
    const { owner, add, invite, addUser, groupId } = await createOffice(server);
    const member = await add("viewer");
    const [body, late] = [{ code: (await invite("editor")).code }, await Promise.all([addUser(), addUser()])];
    const join = (user: Client) => outcome(user.attempt("joinGroup", { body }));
    expect([await join(late[0]), await join(member)]).toEqual(["groupFull", "ok"]);
    const orderNo = await buy(owner, plan);
    expect((await Promise.all(late.map(join))).toSorted()).toEqual(["groupFull", "ok"]);
    const { items } = await server.admin.call("listManagedGroups");
    expect(items.find(({ id }) => id === groupId)).toMatchObject({
      quotaBytes: null,
      allowedBytes: 1000,
      planName: "Team",
    });
    await server.admin.call("refundTransfer", { body: { orderNo } });
    expect(await infoOf(member)).toMatchObject({ memberCount: 3, memberLimit: 2, quotaBytes: 10 });
  });

  it("finds orders for the administrator, and takes a search as text", async () => {
    const orderNo = await orderByTransfer(
      await server.addUser("searched"),
      await addPlan(server.admin, { name: "Съёмка" }),
    );
    const find = async (search: string, show = "toDo") =>
      (await server.admin.call("listManagedOrders", { query: { search, show } as never })).items.map(
        (order) => order.orderNo,
      );
    for (const search of ["съемка", "SEARCHED@", orderNo.replace("-", "")])
      expect(await find(search)).toEqual([orderNo]);
    expect([await find("%"), await find("съемка", "paid")]).toEqual([[], []]);
  });

  it("expires an order after 14 days, and still counts its transfer", async () => {
    const buyer = await server.addUser("slow");
    const orderNo = await orderByTransfer(buyer, plan);
    const read = () => buyer.call("getOrder", { query: { orderNo } });
    const placed = Date.parse((await read()).createdAt);
    await travel(placed + 14 * DAY - 1, buyer);
    expect((await read()).status).toBe("awaitingPayment");
    await travel(placed + 14 * DAY, buyer);
    expect(await outcome(buyer.attempt("payOrder", { body: { orderNo, method: "transfer" } }))).toBe("orderMovedOn");
    expect(await read()).toMatchObject({ status: "expired", transferInstructions: null });
    expect((await confirm(orderNo)).data.status).toBe("paid");
  });
});
