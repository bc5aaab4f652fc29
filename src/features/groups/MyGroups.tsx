import { Box, Button } from "@chakra-ui/react";
import { KeyRound, Plus, Trash2, Users } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import type { Group } from "#core/contract/schemas/groups.ts";
import { formatDate } from "#src/i18n/format.ts";
import { useList, useWrite } from "#src/state/server-data.ts";
import { ListRow } from "#src/ui/ListRow.tsx";
import { Panel } from "#src/ui/Panel.tsx";
import { QuietButton } from "#src/ui/QuietButton.tsx";
import { Empty, Loaded } from "#src/ui/states.tsx";
import { CodeDialog } from "./CodeDialog.tsx";
import { NameDialog } from "./NameDialog.tsx";
import { useShowGroup } from "./use-show-group.ts";

export function MyGroups() {
  const { t } = useTranslation();
  const groups = useList("listGroups", { query: {} });
  const [dialog, setDialog] = useState<"create" | "join" | null>(null);
  const close = () => setDialog(null);
  return (
    <Panel title={t("groups.title")}>
      <Loaded query={groups}>
        {(items) => (
          <Box as="ul" pt="2">
            {items.map((group) => (
              <GroupRow key={group.id} group={group} />
            ))}
          </Box>
        )}
      </Loaded>
      <Empty icon={Users} title={t("groups.about")} text={t("groups.aboutHelp")}>
        <Button onClick={() => setDialog("create")}>
          <Plus /> {t("groups.new")}
        </Button>
        <QuietButton onClick={() => setDialog("join")}>
          <KeyRound /> {t("groups.joinByCode")}
        </QuietButton>
      </Empty>
      {dialog === "create" && <NameDialog onClose={close} />}
      {dialog === "join" && <CodeDialog onClose={close} />}
    </Panel>
  );
}

function GroupRow({ group: { id, name, role, memberCount, purgeAt } }: { group: Group }) {
  const { t } = useTranslation();
  const show = useShowGroup();
  const restore = useWrite("restoreGroup", ["group"]);
  if (purgeAt) {
    const detail = t("groups.keptUntil", { date: formatDate(purgeAt).split(" ")[0] });
    return (
      <ListRow icon={<Trash2 size={16} />} title={name} detail={detail}>
        <QuietButton loading={restore.isPending} onClick={() => restore.mutate({ params: { id } })}>
          {t("groups.restore")}
        </QuietButton>
      </ListRow>
    );
  }
  const detail = `${t(`groups.role.${role}`)} · ${t("groups.memberCount", { count: memberCount })}`;
  return <ListRow icon={<Users size={16} />} title={name} detail={detail} onOpen={() => show(id)} />;
}
