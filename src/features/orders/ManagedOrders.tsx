import { Box, Flex } from "@chakra-ui/react";
import { CircleCheck, SearchX } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { orderStatus } from "#core/contract/schemas/orders.ts";
import { Select } from "#src/ui/fields.tsx";
import { SearchInput } from "#src/ui/SearchInput.tsx";
import { Empty } from "#src/ui/states.tsx";
import { useSettled } from "#src/ui/use-settled.ts";
import { OrderList } from "./OrderList.tsx";

/** Everyone's orders, for the server's administrator. */
export function ManagedOrders() {
  const { t } = useTranslation();
  const [typed, setTyped] = useState("");
  const [show, setShow] = useState("all");
  const search = useSettled(typed);
  const options = [
    ["all", t("orders.showAll")],
    ["toDo", t("orders.showToDo")],
    ...orderStatus.options.map((status) => [status, t(`orders.status.${status}`)] as const),
  ] as const;
  const empty =
    show === "toDo" && !search ? (
      <Empty icon={CircleCheck} title={t("orders.nothingToDo")} text={t("orders.nothingToDoHelp")} />
    ) : (
      <Empty icon={SearchX} title={t("orders.noOrders")} text={t("orders.noManagedOrders")} />
    );
  return (
    <Box>
      <Flex gap="2" px="2" pb="2" wrap="wrap">
        <Box flex="2 1 240px">
          <SearchInput label={t("orders.search")} value={typed} onChange={setTyped} />
        </Box>
        <Box flex="1 1 160px">
          <Select<string> aria-label={t("orders.state")} value={show} options={options} onChange={setShow} />
        </Box>
      </Flex>
      <OrderList key={`${show} ${search}`} source="listManagedOrders" filter={{ search, show }} empty={empty} />
    </Box>
  );
}
