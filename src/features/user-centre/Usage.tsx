import { Box, Flex, Text } from "@chakra-ui/react";
import { useTranslation } from "react-i18next";
import type { Space } from "#core/contract/schemas/accounts.ts";
import { formatSize } from "#src/i18n/format.ts";
import { usageText } from "#src/i18n/usage-text.ts";
import { useReply } from "#src/state/server-data.ts";
import { openMembership, useSpaces } from "#src/state/space.ts";
import { Card } from "#src/ui/Card.tsx";
import { ProgressBar } from "#src/ui/ProgressBar.tsx";
import { QuietButton } from "#src/ui/QuietButton.tsx";
import { Loaded } from "#src/ui/states.tsx";
import { useFresh } from "./use-fresh.ts";

function Part({ label, bytes, muted }: { label: string; bytes: number; muted?: boolean }) {
  return (
    <Flex as="li" gap="4" py="1.5" justify="space-between" borderTopWidth="1px" borderColor="border.muted">
      <Text truncate color={muted ? "fg.muted" : "fg"}>
        {label}
      </Text>
      <Text flexShrink="0" fontVariantNumeric="tabular-nums">
        {formatSize(bytes)}
      </Text>
    </Flex>
  );
}

function SpaceUsage({ space: { id, kind, name, usedBytes, reservedBytes, quotaBytes } }: { space: Space }) {
  const { t } = useTranslation();
  const usage = useReply("getSpaceUsage", { params: { id } });
  const total = usageText(t, usedBytes, quotaBytes);
  return (
    <Card
      title={kind === "personal" ? t("users.personalSpace") : name}
      text={total}
      action={<QuietButton onClick={() => openMembership(id)}>{t("orders.membership")}</QuietButton>}
    >
      {quotaBytes !== null && <ProgressBar label={total} fraction={quotaBytes ? usedBytes / quotaBytes : 1} />}
      <Loaded query={usage}>
        {({ projects, otherFiles, earlierVersions, trash }) => (
          <Box as="ul">
            {projects
              .toSorted((a, b) => b.bytes - a.bytes)
              .map((project) => (
                <Part key={project.id} label={project.name} bytes={project.bytes} />
              ))}
            <Part muted label={t("users.otherFiles")} bytes={otherFiles} />
            <Part muted label={t("users.earlierVersions")} bytes={earlierVersions} />
            <Part muted label={t("users.trash")} bytes={trash} />
            {reservedBytes > 0 && <Part muted label={t("users.reserved")} bytes={reservedBytes} />}
          </Box>
        )}
      </Loaded>
    </Card>
  );
}

export function Usage() {
  useFresh("listSpaces");
  useFresh("getSpaceUsage");
  return useSpaces().map((space) => <SpaceUsage key={space.id} space={space} />);
}
