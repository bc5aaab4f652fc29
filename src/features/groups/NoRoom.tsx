import { Stack } from "@chakra-ui/react";
import { useQuery } from "@tanstack/react-query";
import { useTranslation } from "react-i18next";
import { replyOptions } from "#src/state/server-data.ts";
import { openMembership } from "#src/state/space.ts";
import { Message } from "#src/ui/notes.tsx";
import { QuietButton } from "#src/ui/QuietButton.tsx";

/** Tells an admin before they invite someone who would be turned away. */
export function NoRoom({ groupId, memberCount }: { groupId: string; memberCount: number }) {
  const { t } = useTranslation();
  const info = useQuery({ ...replyOptions("getSpaceInfo", { query: { spaceId: groupId } }), staleTime: 0 });
  const limit = info.data?.memberLimit ?? Infinity;
  if (memberCount < limit) return null;
  return (
    <Stack px="4" pt="3" gap="2">
      <Message tone="warning" boxed>
        {t("orders.groupFull", { limit })}
      </Message>
      <QuietButton alignSelf="start" onClick={() => openMembership(groupId)}>
        {t("orders.seePlans")}
      </QuietButton>
    </Stack>
  );
}
