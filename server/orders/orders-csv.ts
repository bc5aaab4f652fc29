import type { Language } from "#core/contract/languages.ts";
import { plainAmount } from "#core/contract/money.ts";
import type { Order } from "#core/contract/schemas/orders.ts";
import { csvFile, utcCell } from "#core/contract/spreadsheet.ts";
import { translate } from "#core/contract/translator.ts";

/** For the books. "Received" is what an order has brought in and kept, so that its sum by currency is the takings. */
export function ordersCsv(orders: Order[], language: Language) {
  const text = (key: string) => translate(language, `notes.orders.books.${key}`);
  const money = ({ currency }: Order, amount: number) =>
    plainAmount({ currency, amount }).replace(".", language === "ru-RU" ? "," : ".");
  const columns: Record<string, (order: Order) => string> = {
    orderNo: ({ orderNo }) => orderNo,
    state: ({ status }) => text(`status.${status}`),
    placed: ({ createdAt }) => utcCell(createdAt),
    paid: ({ paidAt }) => utcCell(paidAt),
    buyer: ({ buyerName }) => buyerName,
    email: ({ buyerEmail }) => buyerEmail,
    billTo: ({ billTo }) => billTo,
    group: ({ spaceKind, spaceName }) => (spaceKind === "group" ? spaceName : ""),
    plan: ({ planName }) => planName,
    months: ({ months }) => String(months),
    paidBy: ({ paidAt, isTest, method }) => (paidAt ? text(`method.${isTest ? "test" : method}`) : ""),
    currency: ({ currency }) => currency,
    price: (order) => money(order, order.amount),
    refunded: (order) => money(order, order.refundedAmount),
    received: (order) => money(order, order.paidAt && !order.isTest ? order.amount - order.refundedAmount : 0),
  };
  const referencesOf = ({ history }: Order) => [...new Set(history.flatMap(({ reference }) => reference ?? []))];
  const rows = orders.map((order) => [
    ...Object.values(columns).map((cell) => cell(order)),
    { code: referencesOf(order).join(" / ") },
  ]);
  return csvFile(text("fileName"), [[...Object.keys(columns), "references"].map(text), ...rows], language);
}
