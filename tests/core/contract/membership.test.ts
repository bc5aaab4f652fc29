import { expect, it } from "vitest";
import { formatMoney, parseAmount, plainAmount } from "#core/contract/money.ts";
import { statusAfter } from "#core/contract/order-lifecycle.ts";
import { orderStatus, type Term } from "#core/contract/schemas/orders.ts";
import { withoutOrder, withTerm } from "#core/contract/terms.ts";

it.each([
  ["19.99", "USD", 1999],
  ["1.1", "USD", 110],
  ["1 200,5", "RUB", 120_050],
  ["500", "JPY", 500],
  ["1.005", "KWD", 1005],
  ["1.005", "USD", null],
  ["1,000", "KWD", null],
  ["5.5", "JPY", null],
  ["-1", "USD", null],
  ["1e3", "USD", null],
])("reads %s %s as %s minor units", (text, currency, amount) => {
  expect(parseAmount(text, currency)).toBe(amount);
});

it("writes every decimal place that ISO 4217 gives a currency", () => {
  expect(["JPY", "USD", "KWD"].map((currency) => plainAmount({ currency, amount: 5 }))).toEqual(["5", "0.05", "0.005"]);
  expect(formatMoney({ currency: "IQD", amount: 1_234_567 }, "en-US")).toMatch(/^IQD\s1,234\.567$/);
});

it("moves an order only along its chart", () => {
  const events = ["chooseMethod", "pay", "cancel", "expire", "refund"] as const;
  const moves = orderStatus.options.map((status) =>
    events.map((event) => statusAfter({ status, isProcessing: false }, event) ?? "-").join(" "),
  );
  expect(moves).toEqual([
    "awaitingPayment - cancelled expired -",
    "awaitingPayment paid cancelled expired -",
    "- - - - refunded",
    "- paid - - -",
    "- paid - - -",
    "- - - - -",
  ]);
});

const at = (day: string) => `${day}T00:00:00.000Z`;
const buy = (terms: Term[], orderId: string, quotaBytes: number, months: number, day: string) =>
  withTerm(terms, { orderId, planId: "", planName: "", quotaBytes, memberLimit: 1 }, months, at(day));
const shown = (terms: Term[]) =>
  terms.map(({ orderId, startsAt, endsAt }) => `${orderId} ${startsAt.slice(0, 10)} ${endsAt.slice(0, 10)}`);

it("counts calendar months, and starts afresh after a lapse", () => {
  const terms = buy(buy([], "a", 1, 1, "2028-01-31"), "b", 1, 12, "2028-06-10");
  expect(shown(terms)).toEqual(["a 2028-01-31 2028-02-29", "b 2028-06-10 2029-06-10"]);
});

it("runs a larger plan at once and a smaller one last, and loses no day", () => {
  // 21 of January's 31 days are left on the 11th.
  const terms = buy(buy(buy([], "mid", 5, 1, "2027-01-01"), "big", 9, 1, "2027-01-11"), "small", 1, 1, "2027-01-12");
  expect(shown(terms)).toEqual([
    "mid 2027-01-01 2027-01-11",
    "big 2027-01-11 2027-02-11",
    "mid 2027-02-11 2027-03-04",
    "small 2027-03-04 2027-04-04",
  ]);
  expect(shown(withoutOrder(terms, "big", at("2027-01-21")))).toEqual([
    "mid 2027-01-01 2027-01-11",
    "big 2027-01-11 2027-01-21",
    "mid 2027-01-21 2027-02-11",
    "small 2027-02-11 2027-03-14",
  ]);
  expect(withoutOrder(terms, "big", at("2027-02-20"))).toEqual(terms);
});
