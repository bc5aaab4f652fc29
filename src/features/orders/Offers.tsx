import { Box, Button, Flex, Grid, Heading, Stack, Text } from "@chakra-ui/react";
import { Gem, HardDrive, Users } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import type { Space } from "#core/contract/schemas/accounts.ts";
import type { Offer, VipInfo } from "#core/contract/schemas/orders.ts";
import { addsTo } from "#core/contract/terms.ts";
import { useLacking } from "#src/state/space.ts";
import { Card } from "#src/ui/Card.tsx";
import { Select } from "#src/ui/fields.tsx";
import { Empty, Loaded } from "#src/ui/states.tsx";
import { BuyDialog } from "./BuyDialog.tsx";
import { useFreshReply } from "./replies.ts";
import { USUAL_CURRENCIES, useWords } from "./words.ts";

/** A plan that lacks the currency shows its first price. */
const priceIn = ({ prices }: Offer, currency?: string) =>
  prices.find((price) => price.currency === currency) ?? prices[0]!;

interface Holder {
  space: Space;
  vip: VipInfo;
}

function OfferCard({
  offer,
  currency,
  space,
  vip,
  onBuy,
}: Holder & { offer: Offer; currency?: string; onBuy: () => void }) {
  const { t } = useTranslation();
  const words = useWords();
  const price = priceIn(offer, currency);
  const isGroup = space.kind === "group";
  const isHeld = vip.term?.planId === offer.id;
  const obstacle =
    useLacking("admin") ??
    (addsTo(vip.free, offer, isGroup) ? null : t("orders.addsNothing")) ??
    (price.methods.length > 0 ? null : t("orders.noWayToPay"));
  return (
    <Stack
      as="li"
      aria-label={offer.name}
      gap="3"
      p="4"
      rounded="lg"
      borderWidth="1px"
      borderColor={isHeld && vip.status === "active" ? "accent.solid" : undefined}
    >
      <Box>
        <Heading as="h3" fontSize="14px" lineHeight="20px">
          {offer.name}
        </Heading>
        <Text mt="2" fontSize="22px" lineHeight="28px" fontWeight="semibold">
          {words.money(price)}
        </Text>
        <Text color="fg.muted">{t("orders.forMonths", { count: offer.months })}</Text>
      </Box>
      <Stack gap="1" flex="1">
        <Flex gap="2" align="center">
          <HardDrive size={14} /> {words.storage(offer)}
        </Flex>
        {isGroup && (
          <Flex gap="2" align="center">
            <Users size={14} /> {words.members(offer)}
          </Flex>
        )}
        {offer.description && (
          <Text color="fg.muted" whiteSpace="pre-wrap" mt="1">
            {offer.description}
          </Text>
        )}
      </Stack>
      {obstacle && (
        <Text textStyle="caption" color="fg.muted">
          {obstacle}
        </Text>
      )}
      <Button size="sm" disabled={Boolean(obstacle)} onClick={onBuy}>
        {t(isHeld ? "orders.renew" : "orders.choose")}
      </Button>
    </Stack>
  );
}

/** `children` say what to do when nothing is on sale. */
export function Offers({ space, vip, children }: Holder & { children?: ReactNode }) {
  const { t, i18n } = useTranslation();
  const offers = useFreshReply("listOffers", { query: {} });
  const [picked, setPicked] = useState<string>();
  const [buying, setBuying] = useState<Offer | null>(null);
  const plans = offers.data?.plans ?? [];
  const currencies = [...new Set(plans.flatMap(({ prices }) => prices.map(({ currency }) => currency)))];
  const currency =
    [picked, USUAL_CURRENCIES[i18n.language]].find((each) => each && currencies.includes(each)) ?? currencies[0];
  const bought = plans.find(({ id }) => id === buying?.id) ?? buying;
  const switcher = currency && currencies.length > 1 && (
    <Box w="24">
      <Select
        aria-label={t("orders.currency")}
        value={currency}
        options={currencies.map((each) => [each, each] as const)}
        onChange={setPicked}
      />
    </Box>
  );
  return (
    <Card title={t("orders.plans")} text={plans.length > 0 ? t("orders.plansHelp") : undefined} action={switcher}>
      <Loaded query={offers}>
        {() =>
          plans.length === 0 ? (
            <Empty
              icon={Gem}
              title={t("orders.nothingOnSale")}
              text={t(children ? "orders.noPlansHelp" : "orders.askAdministrator")}
            >
              {children}
            </Empty>
          ) : (
            <Grid as="ul" gap="3" templateColumns="repeat(auto-fill, minmax(230px, 1fr))">
              {plans.map((offer) => (
                <OfferCard key={offer.id} {...{ offer, currency, space, vip }} onBuy={() => setBuying(offer)} />
              ))}
            </Grid>
          )
        }
      </Loaded>
      {bought && (
        <BuyDialog
          offer={bought}
          price={priceIn(bought, currency)}
          space={space}
          vip={vip}
          onClose={() => setBuying(null)}
        />
      )}
    </Card>
  );
}
