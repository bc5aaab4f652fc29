import { Box, Flex } from "@chakra-ui/react";
import { useMutation } from "@tanstack/react-query";
import { CircleCheck, Download, SearchX } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { type OrderStatus, orderStatus } from "#core/contract/schemas/orders.ts";
import { call } from "#src/api/client.ts";
import { saveBlob } from "#src/api/download.ts";
import { Select } from "#src/ui/fields.tsx";
import { QuietButton } from "#src/ui/QuietButton.tsx";
import { SearchInput } from "#src/ui/SearchInput.tsx";
import { Empty } from "#src/ui/states.tsx";
import { useSettled } from "#src/ui/use-settled.ts";
import { OrderList } from "./OrderList.tsx";

/** Everyone's orders, for the server's administrator. */
export function ManagedOrders() {
  const { t } = useTranslation();
  const [typed, setTyped] = useState("");
  const [show, setShow] = useState<"all" | "toDo" | OrderStatus>("all");
  const search = useSettled(typed);
  const exporting = useMutation({
    mutationFn: () => call("exportManagedOrders", { query: { search, show } }),
    onSuccess: ({ fileName, text }) => saveBlob(new Blob([text], { type: "text/csv" }), fileName),
  });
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
      <Flex gap="2" px="2" pb="2" align="center" wrap="wrap">
        <Box flex="2 1 240px">
          <SearchInput label={t("orders.search")} value={typed} onChange={setTyped} />
        </Box>
        <Box flex="1 1 160px">
          <Select aria-label={t("orders.state")} value={show} options={options} onChange={setShow} />
        </Box>
        <QuietButton loading={exporting.isPending} onClick={() => exporting.mutate()}>
          <Download /> {t("orders.export")}
        </QuietButton>
      </Flex>
      <OrderList key={`${show} ${search}`} source="listManagedOrders" filter={{ search, show }} empty={empty} />
    </Box>
  );
}
