import { useTranslation } from "react-i18next";
import { formatMoney, type Money } from "#core/contract/money.ts";
import type { Limits, Order } from "#core/contract/schemas/orders.ts";
import { formatDate, formatSize } from "#src/i18n/format.ts";

export const USUAL_CURRENCIES: Record<string, string> = { "en-US": "USD", "ru-RU": "RUB", "zh-CN": "CNY" };

export const formatDay = (time: string): string => formatDate(time).slice(0, 10);

/** A plan's size is a round figure, which "100.00 GB" would hide. */
export const roundSize = (bytes: number): string => formatSize(bytes).replace(/\.?0+ /, " ");

export function useWords() {
  const { t, i18n } = useTranslation();
  const storage = ({ quotaBytes }: Limits) =>
    quotaBytes === null ? t("orders.anySpace") : t("orders.spaceOf", { size: roundSize(quotaBytes) });
  const members = ({ memberLimit }: Limits) =>
    memberLimit === null ? t("orders.anyMembers") : t("orders.upToMembers", { count: memberLimit });
  return {
    storage,
    members,
    /** Members count in a group alone. */
    limits: (limits: Limits, isGroup: boolean) =>
      isGroup ? `${storage(limits)} · ${members(limits)}` : storage(limits),
    money: (money: Money) => formatMoney(money, i18n.language),
    months: (count: number) => t("orders.months", { count }),
    spaceOf: ({ spaceKind, spaceName }: Pick<Order, "spaceKind" | "spaceName">) =>
      spaceKind === "group" ? spaceName : t("users.personalSpace"),
  };
}
