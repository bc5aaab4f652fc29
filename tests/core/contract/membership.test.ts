import { expect, it } from "vitest";
import { formatMoney, parseAmount, plainAmount } from "#core/contract/money.ts";
import { statusAfter } from "#core/contract/order-lifecycle.ts";
import { orderStatus, type Term } from "#core/contract/schemas/orders.ts";
import { loweredMemberLimit, withoutOrder, withTerm } from "#core/contract/terms.ts";

it.each([
  ["19.99", "USD", 1999],
  ["1.1", "USD", 110],
  ["1 200,5", "RUB", 120_050],
  ["500", "JPY", 500],
  ["1.005", "KWD", 1005],
  ["1\u00a0234,50", "RUB", 123_450],
  ["1,234.50", "USD", 123_450],
  ["1.234,50", "EUR", 123_450],
  ["1,234,567", "JPY", 1_234_567],
  ["１２８。５", "CNY", 12_850],
  ["1,234", "USD", null],
  ["19 99", "USD", null],
  ["19. 9", "USD", null],
  ["12,34.50", "USD", null],
  ["1²", "USD", null],
  ["9007199254740993", "JPY", null],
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

it.each([
  ["2027-01-31", "02-28 03-31 04-30 05-31"],
  ["2026-12-30", "01-30 02-28 03-30 04-30"],
  ["2027-01-28", "02-28 03-28 04-28 05-28"],
  ["2027-04-30", "05-30 06-30 07-30 08-30"],
])("loses no day to a short month when a plan from %s is renewed monthly", (first, ends) => {
  let terms = buy([], "a", 1, 1, first);
  for (const orderId of "bcd") terms = buy(terms, orderId, 1, 1, terms.at(-1).startsAt.slice(0, 10));
  expect(terms.map(({ endsAt }) => endsAt.slice(5, 10)).join(" ")).toBe(ends);
});

it.each([
  [2, 10, 3, 3],
  [5, null, 3, 5],
  [2, 3, 3, null],
  [10, 5, 3, null],
  [null, 10, 3, null],
])("with %s members free, a change from %s to %s lowers the limit to %s", (free, running, bought, lowered) => {
  const of = (memberLimit: number | null) => ({ quotaBytes: 1, memberLimit });
  expect(loweredMemberLimit(of(free), of(running), of(bought))).toBe(lowered);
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
