import { Badge, Text } from "@chakra-ui/react";
import type { TFunction } from "i18next";
import { useTranslation } from "react-i18next";
import type { Outdating } from "#core/contract/schemas/exports.ts";
import { Message } from "./notes.tsx";

export function outdatingText(t: TFunction, outdating: Outdating): string {
  if (outdating.reason === "systemChanged") return t("outdated.systemChanged");
  const { name } = outdating;
  if (outdating.reason === "layerDeleted") return t("outdated.layerDeleted", { name });
  const causes = outdating.causes.map((cause) => t(`editing.cause.${cause}`).toLowerCase()).join(t("common.comma"));
  return t("outdated.layerChanged", { name, causes });
}

export function OutdatedBadge({ reasons }: { reasons: Outdating[] }) {
  const { t } = useTranslation();
  const title = reasons.map((reason) => outdatingText(t, reason)).join("\n");
  return (
    <Badge colorPalette="orange" textStyle="caption" flexShrink="0" title={title}>
      {t("outdated.badge")}
    </Badge>
  );
}

export function OutdatedReasons({ reasons }: { reasons: Outdating[] }) {
  const { t } = useTranslation();
  return (
    <Message tone="warning" boxed>
      <Text fontWeight="semibold">{t("outdated.badge")}</Text>
      {reasons.map((reason, at) => (
        <Text key={at}>{outdatingText(t, reason)}</Text>
      ))}
    </Message>
  );
}
