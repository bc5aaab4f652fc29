import { Lock, ReceiptText } from "lucide-react";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { useLacking, useSpace } from "#src/state/space.ts";
import { Empty } from "#src/ui/states.tsx";
import { OrderList } from "./OrderList.tsx";

/** The open space's. `children` say what to do when it has none. */
export function SpaceOrders({ children }: { children?: ReactNode }) {
  const { t } = useTranslation();
  const { id } = useSpace();
  if (useLacking("admin")) return <Empty icon={Lock} title={t("orders.forAdmins")} text={t("orders.forAdminsHelp")} />;
  const empty = (
    <Empty icon={ReceiptText} title={t("orders.noOrders")} text={t("orders.noOrdersHelp")}>
      {children}
    </Empty>
  );
  return <OrderList key={id} source="listOrders" filter={{ spaceId: id }} empty={empty} />;
}
