import { Box, Button } from "@chakra-ui/react";
import { Gem, ReceiptText } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { useAuth } from "#src/state/auth.ts";
import { openMembership } from "#src/state/space.ts";
import { Panel } from "#src/ui/Panel.tsx";
import { QuietButton } from "#src/ui/QuietButton.tsx";
import { Empty } from "#src/ui/states.tsx";
import { DRAWER_TABS, TabStrip } from "#src/ui/TabStrip.tsx";
import { ManagedOrders } from "./ManagedOrders.tsx";
import { OrderList } from "./OrderList.tsx";
import { SpaceOrders } from "./SpaceOrders.tsx";

type Tab = "space" | "mine" | "everyone";

export default function OrdersDrawer() {
  const { t } = useTranslation();
  const [tab, setTab] = useState<Tab>("space");
  const tabs: Tab[] = useAuth().user?.administrator ? ["space", "mine", "everyone"] : ["space", "mine"];
  const toPlans = <Button onClick={() => openMembership()}>{t("orders.seePlans")}</Button>;
  const noneOfMine = (
    <Empty icon={ReceiptText} title={t("orders.noOrders")} text={t("orders.noOwnOrders")}>
      {toPlans}
    </Empty>
  );
  return (
    <Panel
      title={t("orders.orders")}
      actions={
        <QuietButton onClick={() => openMembership()}>
          <Gem /> {t("orders.membership")}
        </QuietButton>
      }
    >
      <TabStrip
        {...DRAWER_TABS}
        tabs={tabs}
        current={tab}
        labelOf={(each) => t(`orders.tab.${each}`)}
        onChange={setTab}
      />
      <Box p="2">
        {tab === "space" && <SpaceOrders>{toPlans}</SpaceOrders>}
        {tab === "mine" && <OrderList source="listOwnOrders" empty={noneOfMine} />}
        {tab === "everyone" && <ManagedOrders />}
      </Box>
    </Panel>
  );
}
