import { Box, Button, Menu } from "@chakra-ui/react";
import { ChevronsUpDown, KeyRound, Plus, Settings2, User, Users } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import type { Space } from "#core/contract/schemas/accounts.ts";
import { useScreen } from "#src/state/preferences.ts";
import { openSpace, useSpace, useSpaces } from "#src/state/space.ts";
import { ActionItem, PopupMenu } from "#src/ui/ActionMenu.tsx";
import { CodeDialog } from "./CodeDialog.tsx";
import { NameDialog } from "./NameDialog.tsx";
import { useShowGroup } from "./use-show-group.ts";

export function SpaceSwitcher() {
  const { t } = useTranslation();
  const [spaces, open] = [useSpaces(), useSpace()];
  const phone = useScreen() === "phone";
  const show = useShowGroup();
  const [dialog, setDialog] = useState<"create" | "join" | null>(null);
  const close = () => setDialog(null);
  const nameOf = ({ kind, name }: Space) => (kind === "personal" ? t("groups.personal") : name);

  const trigger = (
    <Button
      aria-label={t("groups.switcher", { name: nameOf(open) })}
      variant="ghost"
      colorPalette="gray"
      px="2"
      gap="1.5"
      maxW="220px"
    >
      {open.kind === "personal" ? <User /> : <Users />}
      {!phone && (
        <>
          <Box as="span" truncate>
            {nameOf(open)}
          </Box>
          <ChevronsUpDown />
        </>
      )}
    </Button>
  );
  return (
    <>
      <PopupMenu trigger={trigger}>
        <Menu.RadioItemGroup value={open.id} onValueChange={({ value }) => value !== open.id && openSpace(value)}>
          {spaces.map((space) => (
            <Menu.RadioItem key={space.id} value={space.id}>
              <Box flex="1" truncate>
                {nameOf(space)}
              </Box>
              {space.kind === "group" && (
                <Box textStyle="caption" color="fg.muted" ms="3">
                  {t(`groups.role.${space.role}`)}
                </Box>
              )}
              <Menu.ItemIndicator />
            </Menu.RadioItem>
          ))}
        </Menu.RadioItemGroup>
        <Menu.Separator />
        {open.kind === "group" && <ActionItem label={t("groups.manage")} icon={Settings2} run={() => show(open.id)} />}
        <ActionItem label={t("groups.new")} icon={Plus} run={() => setDialog("create")} />
        <ActionItem label={t("groups.joinByCode")} icon={KeyRound} run={() => setDialog("join")} />
      </PopupMenu>
      {dialog === "create" && <NameDialog onClose={close} />}
      {dialog === "join" && <CodeDialog onClose={close} />}
    </>
  );
}
