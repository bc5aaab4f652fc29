import { Button, Stack, Text } from "@chakra-ui/react";
import { Copy, Link2 } from "lucide-react";
import { useTranslation } from "react-i18next";
import type { Invitation } from "#core/contract/schemas/groups.ts";
import { formatDate } from "#src/i18n/format.ts";
import { copyText } from "#src/ui/copy.ts";
import { TextField } from "#src/ui/fields.tsx";
import { Modal } from "#src/ui/Modal.tsx";
import { Message } from "#src/ui/notes.tsx";
import { Facts } from "#src/ui/Panel.tsx";
import { QuietButton } from "#src/ui/QuietButton.tsx";
import { isLoopback } from "#src/ui/loopback.ts";

export const linkOf = ({ url }: Invitation): URL => new URL(url, location.origin);

/** Why nobody can join by it now, or null. */
export function useUnusable({ expired, suspended }: Invitation): string | null {
  const { t } = useTranslation();
  if (expired) return t("groups.expired");
  return suspended ? t("groups.suspended") : null;
}

export function InvitationDialog({ invitation, onClose }: { invitation: Invitation; onClose: () => void }) {
  const { t } = useTranslation();
  const { code, role, uses, expiresAt } = invitation;
  const unusable = useUnusable(invitation);
  const until = expiresAt ? t("groups.until", { date: formatDate(expiresAt) }) : t("groups.untilRevoked");
  const link = linkOf(invitation);
  const footer = (
    <>
      <QuietButton onClick={() => copyText(code)}>
        <Copy /> {t("groups.copyCode")}
      </QuietButton>
      <Button onClick={() => copyText(link.href)}>
        <Link2 /> {t("groups.copyLink")}
      </Button>
    </>
  );
  return (
    <Modal title={t("groups.invitation")} width="440px" onClose={onClose} footer={footer}>
      <Stack gap="4">
        <Text
          dir="ltr"
          py="3"
          bg="bg.subtle"
          rounded="md"
          textAlign="center"
          fontSize="22px"
          lineHeight="28px"
          fontWeight="semibold"
          letterSpacing="wider"
          userSelect="all"
        >
          {code}
        </Text>
        <TextField
          label={t("groups.link")}
          help={t("groups.linkHelp")}
          value={link.href}
          readOnly
          onChange={() => {}}
        />
        <Facts
          rows={[
            [t("groups.roleLabel"), t(`groups.role.${role}`)],
            [t("groups.validity"), unusable ?? until],
            [t("groups.uses"), uses],
          ]}
        />
        {isLoopback(link.href) && (
          <Message tone="warning" boxed>
            {t("groups.loopback")}
          </Message>
        )}
      </Stack>
    </Modal>
  );
}
