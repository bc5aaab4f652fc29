import dayjs from "dayjs";
import { useEffect, useRef } from "react";
import { createPortal } from "react-dom";
import { useTranslation } from "react-i18next";
import type { Order } from "#core/contract/schemas/orders.ts";
import { useWords } from "./words.ts";

/** Its own colours, since the theme's dark ones would print white on white. */
const STYLE = `
  .receipt { display: none }
  @media print {
    @page { margin: 20mm }
    html, body { background: #fff !important; color-scheme: light !important; overflow: visible !important }
    body > :not(.receipt), .receipt:has(~ .receipt) { display: none !important }
    .receipt { display: block; color: #000; font-size: 10.5pt; line-height: 1.5; overflow-wrap: anywhere }
    .receipt h1 { font-size: 20pt; font-weight: 600 }
    .receipt h2, .receipt th { font-weight: 400; color: #555; text-align: start }
    .receipt p { white-space: pre-wrap }
    .receipt section { display: grid; grid-template-columns: 1fr 1fr; gap: 6mm 10mm; margin: 8mm 0 }
    .receipt table { width: 100% }
    .receipt :is(th, td) { padding: 2.5mm 0; border-bottom: 0.5pt solid #999; vertical-align: top }
    .receipt tr > :last-child { text-align: end; white-space: nowrap; padding-inline-start: 8mm }
  }`;

/**
 * The paper's width can change the workspace's layout, which takes the drawer and its dialog away in mid-print.
 * So a copy stands outside React until the user next does something: a phone's preview prints more than once.
 */
function keepForPrint(receipt: HTMLElement): void {
  const copy = document.body.appendChild(receipt.cloneNode(true) as HTMLElement);
  const done = new AbortController();
  done.signal.addEventListener("abort", () => copy.remove());
  for (const type of ["pointerdown", "keydown"])
    addEventListener(type, () => done.abort(), { capture: true, signal: done.signal });
}

/** Never on the screen: it is what the page prints while a paid order is open. */
export function Receipt({ order }: { order: Order }) {
  const { t } = useTranslation();
  const words = useWords();
  const own = useRef<HTMLElement>(null);
  useEffect(() => {
    const keep = () => keepForPrint(own.current!);
    addEventListener("beforeprint", keep);
    return () => removeEventListener("beforeprint", keep);
  }, []);
  const facts = [
    [t("orders.seller"), order.seller],
    [t("orders.buyer"), [order.billTo, order.buyerName, order.buyerEmail].filter(Boolean).join("\n")],
    [t("orders.paidAt"), dayjs(order.paidAt).format("YYYY-MM-DD HH:mm [UTC]Z")],
    [t("orders.paidBy"), order.method && t(`orders.method.${order.method}`)],
  ].filter(([, value]) => value);
  return createPortal(
    <article ref={own} className="receipt">
      <style>{STYLE}</style>
      <h1>{t("orders.receipt")}</h1>
      <p>
        {t("orders.orderNo", { orderNo: order.orderNo })} · {t(`orders.status.${order.status}`)}
      </p>
      {order.isTest && <b>{t("orders.testPayment")}</b>}
      <section>
        {facts.map(([label, value]) => (
          <div key={label}>
            <h2>{label}</h2>
            <p>{value}</p>
          </div>
        ))}
      </section>
      <table>
        <thead>
          <tr>
            <th>{t("orders.plan")}</th>
            <th>{t("orders.amount")}</th>
          </tr>
        </thead>
        <tbody>
          <tr>
            <td>
              <p>
                {order.planName} · {words.months(order.months)}
              </p>
              <p>
                {words.spaceOf(order)} · {words.limits(order, order.spaceKind === "group")}
              </p>
            </td>
            <td>{words.money(order)}</td>
          </tr>
          {order.refundedAmount > 0 && (
            <tr>
              <td>{t("orders.refundedAmount")}</td>
              <td>{words.money({ ...order, amount: -order.refundedAmount })}</td>
            </tr>
          )}
          <tr>
            <td>
              <b>{t("orders.total")}</b>
            </td>
            <td>
              <b>{words.money({ ...order, amount: order.amount - order.refundedAmount })}</b>
            </td>
          </tr>
        </tbody>
      </table>
    </article>,
    document.body,
  );
}
