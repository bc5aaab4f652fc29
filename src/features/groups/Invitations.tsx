import { Box, Button } from "@chakra-ui/react";
import { Ban, Copy, KeyRound, Link2, UserPlus } from "lucide-react";
import { useEffect, useState } from "react";
import { useTranslation } from "react-i18next";
import type { Invitation } from "#core/contract/schemas/groups.ts";
import { formatDate } from "#src/i18n/format.ts";
import { queryClient, useList, useWrite } from "#src/state/server-data.ts";
import { ActionMenu } from "#src/ui/ActionMenu.tsx";
import { copyText } from "#src/ui/copy.ts";
import { ListRow } from "#src/ui/ListRow.tsx";
import { Message } from "#src/ui/notes.tsx";
import { Section } from "#src/ui/Panel.tsx";
import { Loaded } from "#src/ui/states.tsx";
import { InvitationDialog, linkOf, useUnusable } from "./InvitationDialog.tsx";
import { InviteDialog } from "./InviteDialog.tsx";

/**
 * The list follows the members' and not the live event itself: for an admin who has just been lowered,
 * asking at once would get a 403, which leaves the page.
 */
export function Invitations({ groupId, roleCheckedAt }: { groupId: string; roleCheckedAt: number }) {
  const { t } = useTranslation();
  const invitations = useList("listInvitations", { query: { groupId } });
  useEffect(() => void queryClient.invalidateQueries({ queryKey: ["listInvitations"] }), [roleCheckedAt]);
  const [shown, setShown] = useState<Invitation | "new" | null>(null);
  const close = () => setShown(null);

  const invite = (
    <Button onClick={() => setShown("new")}>
      <UserPlus /> {t("groups.invite")}
    </Button>
  );
  return (
    <Section title={t("groups.invitations")} action={invite}>
      <Loaded query={invitations}>
        {(items) =>
          items.length === 0 ? (
            <Message tone="info">{t("groups.noInvitations")}</Message>
          ) : (
            <Box as="ul" aria-label={t("groups.invitations")} mx="-4">
              {items.map((item) => (
                <InvitationRow key={item.id} invitation={item} onOpen={() => setShown(item)} />
              ))}
            </Box>
          )
        }
      </Loaded>
      {shown === "new" ? (
        <InviteDialog groupId={groupId} onCreated={setShown} onClose={close} />
      ) : (
        shown && <InvitationDialog invitation={shown} onClose={close} />
      )}
    </Section>
  );
}

function InvitationRow({ invitation, onOpen }: { invitation: Invitation; onOpen: () => void }) {
  const { t } = useTranslation();
  const revoke = useWrite("revokeInvitation", ["group"]);
  const { id, code, role, expiresAt } = invitation;
  const until = expiresAt ? t("groups.until", { date: formatDate(expiresAt) }) : t("groups.untilRevoked");
  const disabledReason = useUnusable(invitation);
  return (
    <ListRow
      icon={<KeyRound size={16} />}
      title={code}
      detail={`${t(`groups.role.${role}`)} · ${disabledReason ?? until}`}
      onOpen={onOpen}
    >
      <ActionMenu
        label={t("common.actionsFor", { name: code })}
        actions={[
          { label: t("groups.copyLink"), icon: Link2, disabledReason, run: () => copyText(linkOf(invitation).href) },
          { label: t("groups.copyCode"), icon: Copy, disabledReason, run: () => copyText(code) },
          { label: t("groups.revoke"), icon: Ban, run: () => revoke.mutate({ params: { id } }) },
        ]}
      />
    </ListRow>
  );
}
