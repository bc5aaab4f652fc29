import { Badge, Box, chakra, Flex, Text } from "@chakra-ui/react";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { ChevronLeft, ChevronRight } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import type { EndpointInput } from "#core/contract/endpoints.ts";
import type { Order } from "#core/contract/schemas/orders.ts";
import { replyOptions } from "#src/state/server-data.ts";
import { QuietButton } from "#src/ui/QuietButton.tsx";
import { Loaded } from "#src/ui/states.tsx";
import { OrderDialog } from "./OrderDialog.tsx";
import { StatusBadge } from "./parts.tsx";
import { FRESH } from "./replies.ts";
import { formatDay, useWords } from "./words.ts";

const PAGE_SIZE = 20;

type Source = "listOrders" | "listOwnOrders" | "listManagedOrders";

function OrderRow({ order, source, onOpen }: { order: Order; source: Source; onOpen: () => void }) {
  const { t } = useTranslation();
  const words = useWords();
  const whose = [source !== "listOwnOrders" && order.buyerName, source !== "listOrders" && words.spaceOf(order)];
  return (
    <li>
      <chakra.button
        type="button"
        onClick={onOpen}
        w="full"
        p="2"
        rounded="md"
        textAlign="start"
        cursor="pointer"
        focusVisibleRing="inside"
        _hover={{ bg: "bg.subtle" }}
        fontVariantNumeric="tabular-nums"
      >
        <Flex gap="3" justify="space-between" fontWeight="medium">
          <Text truncate>
            {order.planName} · {words.months(order.months)}
          </Text>
          <Text flexShrink="0">{words.money(order)}</Text>
        </Flex>
        <Flex gap="2" justify="space-between" align="start" mt="0.5">
          <Flex columnGap="3" wrap="wrap" minW="0" pt="0.5" textStyle="caption" color="fg.muted">
            <span>{order.orderNo}</span>
            <span>{formatDay(order.createdAt)}</span>
            <Text truncate>{whose.filter(Boolean).join(" · ")}</Text>
          </Flex>
          <Flex direction="column" align="end" gap="1" flexShrink="0">
            <StatusBadge order={order} />
            {order.hasStrayPayment && <Badge colorPalette="red">{t("orders.strayBadge")}</Badge>}
          </Flex>
        </Flex>
      </chakra.button>
    </li>
  );
}

interface Props {
  source: Source;
  /** Give the list a new key when this changes, so that it starts at its first page. */
  filter?: object;
  empty: ReactNode;
}

export function OrderList({ source, filter, empty }: Props) {
  const { t } = useTranslation();
  const [page, setPage] = useState(1);
  const [opened, setOpened] = useState<Order | null>(null);
  const input = { query: { ...filter, page, pageSize: PAGE_SIZE } } as EndpointInput<Source>;
  const orders = useQuery({ ...replyOptions(source, input), ...FRESH, placeholderData: keepPreviousData });
  const pages = Math.max(page, Math.ceil((orders.data?.total ?? 0) / PAGE_SIZE));
  // It stays open when its change takes it off this list.
  const shown = orders.data?.items.find(({ id }) => id === opened?.id) ?? opened;
  return (
    <Box>
      <Loaded query={orders}>
        {({ items, total }) =>
          total === 0 ? (
            empty
          ) : (
            <ul aria-label={t("orders.orders")}>
              {items.map((order) => (
                <OrderRow key={order.id} order={order} source={source} onOpen={() => setOpened(order)} />
              ))}
            </ul>
          )
        }
      </Loaded>
      {pages > 1 && (
        <Flex p="2" gap="2" align="center" justify="space-between">
          <QuietButton disabled={page === 1} onClick={() => setPage(page - 1)}>
            <ChevronLeft /> {t("orders.newer")}
          </QuietButton>
          <Text color="fg.muted">
            {page} / {pages}
          </Text>
          <QuietButton disabled={page === pages} onClick={() => setPage(page + 1)}>
            {t("orders.older")} <ChevronRight />
          </QuietButton>
        </Flex>
      )}
      {shown && <OrderDialog key={shown.id} order={shown} onClose={() => setOpened(null)} />}
    </Box>
  );
}
