import { Building2, SearchX } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { useList } from "#src/state/server-data.ts";
import { Card } from "#src/ui/Card.tsx";
import { SearchInput } from "#src/ui/SearchInput.tsx";
import { Empty, Loaded } from "#src/ui/states.tsx";
import { useSettled } from "#src/ui/use-settled.ts";
import { GroupRow } from "./GroupRow.tsx";
import { LongList } from "./parts.tsx";
import { useFresh } from "./use-fresh.ts";

export function Groups() {
  const { t } = useTranslation();
  const [typed, setTyped] = useState("");
  const search = useSettled(typed);
  const groups = useList("listManagedGroups", { query: { search } });
  const reload = useFresh("listManagedGroups");
  const empty = search ? (
    <Empty icon={SearchX} title={t("common.nothingFound")} text={t("common.nothingFoundHelp")} />
  ) : (
    <Empty icon={Building2} title={t("users.noGroups")} text={t("users.noGroupsHelp")} />
  );
  return (
    <Card title={t("users.sections.groups")} text={t("users.groupsHelp")}>
      <SearchInput label={t("users.searchGroups")} value={typed} onChange={setTyped} />
      <Loaded query={groups}>
        {(list) =>
          list.length === 0 ? (
            empty
          ) : (
            <LongList items={list}>{(group) => <GroupRow key={group.id} group={group} onChanged={reload} />}</LongList>
          )
        }
      </Loaded>
    </Card>
  );
}
