import { Badge, Box, Button, Menu, Text } from "@chakra-ui/react";
import { ChevronDown, Crown, Download, User, UserMinus } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { manages } from "#core/contract/roles.ts";
import type { Space } from "#core/contract/schemas/accounts.ts";
import { grantedRole, type Member } from "#core/contract/schemas/groups.ts";
import { call } from "#src/api/client.ts";
import { useAuth } from "#src/state/auth.ts";
import { attempt, useWrite } from "#src/state/server-data.ts";
import { useLacking } from "#src/state/space.ts";
import { ActionItem, PopupMenu } from "#src/ui/ActionMenu.tsx";
import { ListRow } from "#src/ui/ListRow.tsx";
import { Section } from "#src/ui/Panel.tsx";
import { ToolButton } from "#src/ui/ToolButton.tsx";
import { FormModal } from "#src/ui/FormModal.tsx";

/** The browser reads an object URL some time after the click. */
const OBJECT_URL_MS = 60_000;

function save({ fileName, text }: { fileName: string; text: string }): void {
  const href = URL.createObjectURL(new Blob([text], { type: "text/csv" }));
  Object.assign(document.createElement("a"), { href, download: fileName }).click();
  setTimeout(() => URL.revokeObjectURL(href), OBJECT_URL_MS);
}

export function Members({ group, members }: { group: Space; members: Member[] }) {
  const { t } = useTranslation();
  const exportList = (
    <ToolButton
      icon={Download}
      label={t("groups.exportMembers")}
      disabledReason={useLacking("admin")}
      me="-2"
      onClick={() => attempt(call("exportMembers", { query: { groupId: group.id } }), save)}
    />
  );
  return (
    <Section title={`${t("groups.members")} · ${members.length}`} action={exportList} gap="0" pt="1">
      <Box as="ul" aria-label={t("groups.members")} mx="-4">
        {members.map((member) => (
          <MemberRow key={member.userId} group={group} member={member} />
        ))}
      </Box>
    </Section>
  );
}

function MemberRow({ group, member }: { group: Space; member: Member }) {
  const { userId, name, email, role, disabled } = member;
  const { t } = useTranslation();
  const isMe = useAuth().user?.id === userId;
  const [asking, setAsking] = useState<"remove" | "handOver" | null>(null);
  const update = useWrite("updateMember", ["group"]);
  const writes = {
    remove: useWrite("removeMember", ["group"], { quiet: true }),
    handOver: useWrite("handOverGroup", ["group"], { quiet: true }),
  };
  const locked = useLacking("admin") ?? (manages(group.role, role) ? null : t("groups.notBelow"));
  const notOwner = useLacking("owner");
  const body = { groupId: group.id, userId };
  const close = () => setAsking(null);

  const trigger = (
    <Button
      aria-label={t("common.actionsFor", { name })}
      variant="ghost"
      colorPalette="gray"
      color="fg.muted"
      fontWeight="normal"
      px="1.5"
      gap="1"
    >
      {t(`groups.role.${role}`)} <ChevronDown />
    </Button>
  );
  const Icon = role === "owner" ? Crown : User;
  const detail = (
    <>
      {disabled && (
        <Badge colorPalette="red" me="1.5">
          {t("groups.accountDisabled")}
        </Badge>
      )}
      {email}
    </>
  );
  return (
    <ListRow icon={<Icon size={16} />} title={isMe ? t("groups.you", { name }) : name} detail={detail}>
      <PopupMenu trigger={trigger}>
        {locked && (
          <Text textStyle="caption" color="fg.muted" px="2" py="1.5">
            {locked}
          </Text>
        )}
        <Menu.RadioItemGroup
          value={role}
          onValueChange={({ value }) => update.mutate({ body: { ...body, role: grantedRole.parse(value) } })}
        >
          {grantedRole.options.map((option) => (
            <Menu.RadioItem key={option} value={option} disabled={Boolean(locked)}>
              <Box>
                {t(`groups.role.${option}`)}
                <Box textStyle="caption" color="fg.muted">
                  {t(`groups.roleHelp.${option}`)}
                </Box>
              </Box>
              <Menu.ItemIndicator />
            </Menu.RadioItem>
          ))}
        </Menu.RadioItemGroup>
        {!isMe && (
          <>
            <Menu.Separator />
            <ActionItem
              label={t("groups.handOver.title")}
              icon={Crown}
              disabledReason={notOwner ?? (disabled ? t("groups.accountDisabled") : null)}
              run={() => setAsking("handOver")}
            />
            <ActionItem
              label={t("groups.remove.title")}
              icon={UserMinus}
              disabledReason={locked}
              run={() => setAsking("remove")}
            />
          </>
        )}
      </PopupMenu>
      {asking && (
        <FormModal
          title={t(`groups.${asking}.title`)}
          submitLabel={t(`groups.${asking}.confirm`)}
          grave
          write={writes[asking]}
          onSubmit={() => writes[asking].mutate({ body }, { onSuccess: close })}
          onClose={close}
        >
          {t(`groups.${asking}.text`, { name, email, group: group.name })}
        </FormModal>
      )}
    </ListRow>
  );
}
