import { Badge, SimpleGrid, Stack, Text } from "@chakra-ui/react";
import { useEffect } from "react";
import { useTranslation } from "react-i18next";
import type { Space } from "#core/contract/schemas/accounts.ts";
import type { SpaceInfo, VipInfo } from "#core/contract/schemas/orders.ts";
import { formatDate } from "#src/i18n/format.ts";
import { usageText } from "#src/i18n/usage-text.ts";
import { queryClient } from "#src/state/server-data.ts";
import { Card } from "#src/ui/Card.tsx";
import { Message } from "#src/ui/notes.tsx";
import { Facts, Group } from "#src/ui/Panel.tsx";
import { ProgressBar } from "#src/ui/ProgressBar.tsx";
import { Loaded } from "#src/ui/states.tsx";
import { useFreshReply } from "./replies.ts";
import { formatDay, useWords } from "./words.ts";

function Meter({ title, text, used, limit }: { title: string; text: string; used: number; limit: number | null }) {
  const { t } = useTranslation();
  return (
    <Stack gap="1.5">
      <Text textStyle="caption" color="fg.muted">
        {title}
      </Text>
      <Text fontSize="15px" fontWeight="medium" fontVariantNumeric="tabular-nums">
        {text}
      </Text>
      {limit === null ? (
        <Text textStyle="caption" color="fg.muted">
          {t("orders.noLimit")}
        </Text>
      ) : (
        <ProgressBar label={text} fraction={limit ? used / limit : 1} />
      )}
    </Stack>
  );
}

function Use({ info, isGroup }: { info: SpaceInfo; isGroup: boolean }) {
  const { t } = useTranslation();
  const { usedBytes, quotaBytes, freeBytes, memberCount, memberLimit, uploadWindow } = info;
  return (
    <>
      <SimpleGrid columns={{ base: 1, sm: isGroup ? 2 : 1 }} gap={{ base: "4", sm: "8" }}>
        <Meter
          title={t("orders.storage")}
          used={usedBytes}
          limit={quotaBytes}
          text={usageText(t, usedBytes, quotaBytes)}
        />
        {isGroup && (
          <Meter
            title={t("orders.members")}
            used={memberCount}
            limit={memberLimit}
            text={
              memberLimit === null
                ? String(memberCount)
                : t("orders.countOf", { used: memberCount, limit: memberLimit })
            }
          />
        )}
      </SimpleGrid>
      {freeBytes === 0 && (
        <Message tone="warning" boxed>
          {t("orders.spaceFull")}
        </Message>
      )}
      {isGroup && memberCount >= (memberLimit ?? Infinity) && (
        <Message tone="warning" boxed>
          {t("orders.groupFull", { limit: memberLimit })}
        </Message>
      )}
      {uploadWindow && (
        <Message tone="info" boxed>
          {t("orders.uploadWindow", { ...uploadWindow })}
        </Message>
      )}
    </>
  );
}

/** The space's plan, and its use against its limits. */
export function Standing({ space, vip }: { space: Space; vip: VipInfo }) {
  const { t } = useTranslation();
  const words = useWords();
  const info = useFreshReply("getSpaceInfo", { query: { spaceId: space.id } });
  // The live event of a changed usage reaches the list of spaces.
  useEffect(() => void queryClient.invalidateQueries({ queryKey: ["getSpaceInfo"] }), [space]);
  const { status, term, upcoming, free } = vip;
  const isGroup = space.kind === "group";
  const running = status === "active" ? term : null;
  const lastOfPlan = upcoming.reduce(
    (last, next) => (next.planId === last?.planId && next.startsAt === last.endsAt ? next : last),
    running,
  );
  const text = lastOfPlan
    ? t("orders.paidUntil", { date: formatDate(lastOfPlan.endsAt) })
    : term
      ? t("orders.endedOn", { plan: term.planName, date: formatDate(term.endsAt) })
      : undefined;
  return (
    <Card
      title={running?.planName ?? t("orders.noPlan")}
      text={text}
      action={
        status !== "free" && <Badge colorPalette={running ? "green" : "orange"}>{t(`orders.vip.${status}`)}</Badge>
      }
    >
      <Loaded query={info}>{(loaded) => <Use info={loaded} isGroup={isGroup} />}</Loaded>
      {running && upcoming.length > 0 && (
        <Group title={t("orders.terms")}>
          <Facts
            rows={[running, ...upcoming].map((each) => [
              each.planName,
              `${formatDay(each.startsAt)} – ${formatDay(each.endsAt)}`,
            ])}
          />
        </Group>
      )}
      {running && <Text color="fg.muted">{t("orders.afterwards", { limits: words.limits(free, isGroup) })}</Text>}
    </Card>
  );
}
