import { Box, Button, Flex, Input, QrCode, Stack, Text } from "@chakra-ui/react";
import { Copy, Link2Off, QrCode as QrIcon } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import type { Share } from "#core/contract/schemas/shares.ts";
import { formatDate } from "#src/i18n/format.ts";
import { useWrite } from "#src/state/server-data.ts";
import { copyText } from "#src/ui/copy.ts";
import { Message } from "#src/ui/notes.tsx";
import { QuietButton } from "#src/ui/QuietButton.tsx";
import { ToolButton } from "#src/ui/ToolButton.tsx";
import { isLoopback } from "#src/ui/loopback.ts";

function ShareRow({ share, named, fresh }: { share: Share; named: boolean; fresh: boolean }) {
  const { t } = useTranslation();
  const { id, name, url, rights, hasPassword, expiresAt, layers, state, author, createdAt } = share;
  const revoke = useWrite("revokeShare", ["share"]);
  const [toggled, setToggled] = useState<boolean>();
  const [asking, setAsking] = useState(false);
  const coded = toggled ?? fresh;
  const terms = [
    named && t(`files.kind.${share.kind}`),
    t(`shares.rights.${rights}`),
    layers && t("shares.layerCount", { count: layers.count }),
    layers && (layers.frozen ? t("shares.frozenAt", { date: formatDate(createdAt) }) : t("shares.live")),
    hasPassword && t("shares.withPassword"),
    expiresAt ? t("shares.until", { date: formatDate(expiresAt) }) : t("shares.noExpiry"),
    author,
  ];
  return (
    <Stack as="li" gap="1.5" py="3" borderTopWidth="1px" borderColor="border.muted">
      {named && (
        <Text fontWeight="medium" truncate title={name}>
          {name}
        </Text>
      )}
      <Flex gap="0.5" align="center">
        <Input
          readOnly
          aria-label={t("shares.link")}
          value={url}
          dir="ltr"
          me="1"
          onFocus={({ target }) => target.select()}
        />
        <ToolButton icon={Copy} label={t("shares.copy")} onClick={() => copyText(url)} />
        <ToolButton icon={QrIcon} label={t("shares.qr")} pressed={coded} onClick={() => setToggled(!coded)} />
        <ToolButton icon={Link2Off} label={t("shares.revoke")} pressed={asking} onClick={() => setAsking(!asking)} />
      </Flex>
      <Flex textStyle="caption" color="fg.muted" wrap="wrap" columnGap="3">
        {terms.filter(Boolean).map((term, i) => (
          <span key={i}>{term}</span>
        ))}
      </Flex>
      {state !== "active" && <Message tone="warning">{t(`shares.state.${state}`)}</Message>}
      {asking && (
        <Flex align="center" gap="2" wrap="wrap" justify="end">
          <Text flex="1 1 200px">{t("shares.revokeHelp")}</Text>
          <QuietButton onClick={() => setAsking(false)}>{t("common.cancel")}</QuietButton>
          <Button colorPalette="red" loading={revoke.isPending} onClick={() => revoke.mutate({ params: { id } })}>
            {t("shares.revokeNow")}
          </Button>
        </Flex>
      )}
      {/* Dark on white in either theme, which is what scanners expect. */}
      {coded && (
        <QrCode.Root
          value={url}
          encoding={{ ecc: "M", border: 4 }}
          size="xl"
          alignSelf="center"
          bg="white"
          color="black"
        >
          <QrCode.Frame role="img" aria-label={t("shares.qr")}>
            <QrCode.Pattern />
          </QrCode.Frame>
        </QrCode.Root>
      )}
    </Stack>
  );
}

export function ShareList({ shares, named = false, freshId }: { shares: Share[]; named?: boolean; freshId?: string }) {
  const { t } = useTranslation();
  const url = shares[0]?.url;
  return (
    <Stack gap="2">
      {url && isLoopback(url) && (
        <Message tone="warning" boxed>
          {t("shares.loopback", { host: new URL(url).host })}
        </Message>
      )}
      <Box as="ul" aria-label={t("shares.all")}>
        {shares.map((share) => (
          <ShareRow key={share.id} share={share} named={named} fresh={share.id === freshId} />
        ))}
      </Box>
    </Stack>
  );
}
