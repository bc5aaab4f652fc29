import { Box, Button, Flex, Heading, Stack } from "@chakra-ui/react";
import { ArrowLeft } from "lucide-react";
import { useEffect, useState } from "react";
import { useTranslation } from "react-i18next";
import { Link, useSearchParams } from "wouter";
import type { Space } from "#core/contract/schemas/accounts.ts";
import { useAuth } from "#src/state/auth.ts";
import { usePageTitle } from "#src/state/brand.ts";
import { useLiveUpdates, useReply } from "#src/state/server-data.ts";
import { useChosenSpace, useSpace, useSpaces } from "#src/state/space.ts";
import { Card } from "#src/ui/Card.tsx";
import { Failure } from "#src/ui/Failure.tsx";
import { Select } from "#src/ui/fields.tsx";
import { LanguageSelect } from "#src/ui/LanguageSelect.tsx";
import { Loaded } from "#src/ui/states.tsx";
import { TabStrip } from "#src/ui/TabStrip.tsx";
import { ManagedOrders } from "./ManagedOrders.tsx";
import { Offers } from "./Offers.tsx";
import { OrderDialog } from "./OrderDialog.tsx";
import { useFreshReply } from "./replies.ts";
import { Selling } from "./Selling.tsx";
import { SpaceOrders } from "./SpaceOrders.tsx";
import { Standing } from "./Standing.tsx";

const SECTIONS = ["membership", "selling", "orders"] as const;

function Membership({ space, onSell }: { space: Space; onSell?: () => void }) {
  const { t } = useTranslation();
  const vip = useFreshReply("getVipInfo", { query: { spaceId: space.id } });
  return (
    <Loaded query={vip}>
      {(info) => (
        <>
          <Standing space={space} vip={info} />
          <Offers space={space} vip={info}>
            {onSell && <Button onClick={onSell}>{t("orders.setUpPlans")}</Button>}
          </Offers>
          <Card title={t("orders.orders")}>
            <Box m="-2">
              <SpaceOrders />
            </Box>
          </Card>
        </>
      )}
    </Loaded>
  );
}

/** The order that the address names, as it does when Stripe sends the buyer back. */
function LinkedOrder({ orderNo, isBack, onClose }: { orderNo: string; isBack: boolean; onClose: () => void }) {
  const { data: order, error } = useReply("getOrder", { query: { orderNo } });
  const spaceId = order?.spaceId;
  useEffect(() => {
    if (spaceId) useChosenSpace.setState({ id: spaceId });
  }, [spaceId]);
  return order ? <OrderDialog order={order} isBack={isBack} onClose={onClose} /> : <Failure error={error} />;
}

export default function VipPage() {
  const { t } = useTranslation();
  useLiveUpdates();
  const [space, spaces] = [useSpace(), useSpaces()];
  const isAdministrator = useAuth().user?.administrator;
  const [query, setQuery] = useSearchParams();
  const [arrival] = useState<{ from: string; spaceId: string }>(() => ({
    from: history.state?.from ?? "/",
    spaceId: space.id,
  }));
  const section = (isAdministrator && SECTIONS.find((each) => each === query.get("section"))) || "membership";
  const show = (next: string) => setQuery(next === "membership" ? {} : { section: next }, { replace: true });
  const orderNo = query.get("order");
  const title = t("orders.membership");
  usePageTitle(title);
  const linkedSpaceId = query.get("space");
  useEffect(() => {
    if (!linkedSpaceId) return;
    useChosenSpace.setState({ id: linkedSpaceId });
    // Out of the address, or a reload would undo the choice of another space.
    setQuery({}, { replace: true, state: history.state });
  }, [linkedSpaceId, setQuery]);

  return (
    <Box minH="100dvh" overflowWrap="anywhere">
      <Flex
        as="header"
        minH="44px"
        px="2"
        py="1"
        align="center"
        justify="space-between"
        bg="bg.panel"
        borderBottomWidth="1px"
      >
        <Button asChild variant="ghost" colorPalette="gray" minH={{ base: "44px", sm: "0" }}>
          {/* The project that was open would bring its own space back. */}
          <Link href={space.id === arrival.spaceId ? arrival.from : "/"}>
            <ArrowLeft />
            {t("pages.toWorkspace")}
          </Link>
        </Button>
        <Box w="32">
          <LanguageSelect />
        </Box>
      </Flex>
      <Stack as="main" maxW="920px" mx="auto" p={{ base: "3", md: "8" }} gap="4">
        <Flex gap="3" align="center" justify="space-between" wrap="wrap" minH="8">
          <Heading as="h1" fontSize="18px" lineHeight="28px">
            {title}
          </Heading>
          {section === "membership" && spaces.length > 1 && (
            <Box w={{ base: "full", sm: "64" }}>
              <Select
                aria-label={t("orders.for")}
                value={space.id}
                onChange={(id) => useChosenSpace.setState({ id })}
                options={spaces.map(
                  ({ id, kind, name }) => [id, kind === "group" ? name : t("users.personalSpace")] as const,
                )}
              />
            </Box>
          )}
        </Flex>
        {isAdministrator && (
          <TabStrip
            tabs={SECTIONS}
            current={section}
            labelOf={(each) => t(`orders.section.${each}`)}
            onChange={show}
            wrap="wrap"
            p="1"
            bg="bg.panel"
            rounded="lg"
            borderWidth="1px"
          />
        )}
        {orderNo && (
          <LinkedOrder
            key={orderNo}
            orderNo={orderNo}
            isBack={query.get("from") === "stripe"}
            onClose={() => show(section)}
          />
        )}
        {section === "membership" && (
          <Membership key={space.id} space={space} onSell={isAdministrator ? () => show("selling") : undefined} />
        )}
        {section === "selling" && <Selling />}
        {section === "orders" && (
          <Card title={t("orders.section.orders")} text={t("orders.managedHelp")}>
            <Box m="-2">
              <ManagedOrders />
            </Box>
          </Card>
        )}
      </Stack>
    </Box>
  );
}
