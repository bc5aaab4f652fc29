import { Box, Button, Stack } from "@chakra-ui/react";
import { Gem, LogOut, Pencil, Trash2 } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import type { Space } from "#core/contract/schemas/accounts.ts";
import { GROUP_LIMITS } from "#core/contract/schemas/groups.ts";
import { formatSize } from "#src/i18n/format.ts";
import { attempt, useWrite } from "#src/state/server-data.ts";
import { openMembership, useLacking, useSpaces } from "#src/state/space.ts";
import type { Action } from "#src/ui/ActionMenu.tsx";
import { Facts, Section } from "#src/ui/Panel.tsx";
import { showToast } from "#src/ui/toast.ts";
import { FormModal } from "#src/ui/FormModal.tsx";
import { NameDialog } from "./NameDialog.tsx";
import { useShowGroup } from "./use-show-group.ts";

export function GroupSettings({ group }: { group: Space }) {
  const { t } = useTranslation();
  const { id, name, role, usedBytes, quotaBytes } = group;
  const [dialog, setDialog] = useState<"rename" | "leave" | "delete" | null>(null);
  const close = () => setDialog(null);
  const personalId = useSpaces()[0]!.id;
  const show = useShowGroup();
  const leave = useWrite("leaveGroup", ["group"]);
  const remove = useWrite("deleteGroup", ["group"]);
  const restore = useWrite("restoreGroup", ["group"]);

  function quit() {
    // First, so that the live event does not report the user's own act as a lost group.
    show(personalId);
    if (dialog === "leave") return attempt(leave.mutateAsync({ body: { groupId: id } }));
    const undo = { label: t("common.undo"), onClick: () => attempt(restore.mutateAsync({ params: { id } })) };
    attempt(remove.mutateAsync({ params: { id } }), () =>
      showToast({ type: "info", title: t("common.deleted", { name }), action: undo }),
    );
  }

  const used = [usedBytes, quotaBytes].flatMap((bytes) => (bytes === null ? [] : formatSize(bytes))).join(" / ");
  const mustHandOver = role === "owner" ? t("groups.handOverFirst") : null;
  return (
    <Section title={t("groups.settings")} borderBottomWidth="0">
      <Facts
        rows={[
          [t("groups.yourRole"), t(`groups.role.${role}`)],
          [t("groups.used"), used],
        ]}
      />
      <Stack gap="0" mx="-2">
        <Setting label={t("orders.membership")} icon={Gem} run={() => openMembership(id)} />
        <Setting
          label={t("groups.rename")}
          icon={Pencil}
          disabledReason={useLacking("admin")}
          run={() => setDialog("rename")}
        />
        <Setting
          label={t("groups.leave.title")}
          icon={LogOut}
          disabledReason={mustHandOver}
          run={() => setDialog("leave")}
        />
        <Setting
          label={t("groups.delete.title")}
          icon={Trash2}
          disabledReason={useLacking("owner")}
          run={() => setDialog("delete")}
        />
      </Stack>
      {dialog === "rename" && <NameDialog group={group} onClose={close} />}
      {(dialog === "leave" || dialog === "delete") && (
        <FormModal
          title={t(`groups.${dialog}.title`)}
          submitLabel={t(`groups.${dialog}.confirm`)}
          grave
          onSubmit={quit}
          onClose={close}
        >
          {t(`groups.${dialog}.text`, { group: name, days: GROUP_LIMITS.keptDeletedDays })}
        </FormModal>
      )}
    </Section>
  );
}

function Setting({ label, icon: Icon, run, disabledReason }: Action) {
  return (
    <Button
      variant="ghost"
      colorPalette="gray"
      h="auto"
      px="2"
      py="1.5"
      gap="2.5"
      justifyContent="start"
      textAlign="start"
      whiteSpace="normal"
      fontWeight="normal"
      disabled={Boolean(disabledReason)}
      _disabled={{ opacity: 1, color: "fg.muted" }}
      onClick={run}
    >
      <Icon />
      <Box as="span">
        {label}
        {disabledReason && (
          <Box as="span" display="block" textStyle="caption">
            {disabledReason}
          </Box>
        )}
      </Box>
    </Button>
  );
}
