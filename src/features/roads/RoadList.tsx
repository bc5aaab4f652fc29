import { Box, Button, Text } from "@chakra-ui/react";
import { FileUp, Plus, Route } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import type { RoadInfo } from "#core/contract/schemas/roads.ts";
import { searchKeyOf } from "#core/contract/search-key.ts";
import { formatDate } from "#src/i18n/format.ts";
import { chooseFiles } from "#src/state/add-files.ts";
import { usePlace } from "#src/state/address.ts";
import { useRoadEditors } from "#src/state/road-editors.ts";
import { openRoad, useRoads } from "#src/state/roads.ts";
import { useLacking } from "#src/state/space.ts";
import { PendingImports } from "#src/ui/ImportRow.tsx";
import { ListRow } from "#src/ui/ListRow.tsx";
import { Group, Panel } from "#src/ui/Panel.tsx";
import { QuietButton } from "#src/ui/QuietButton.tsx";
import { SearchInput } from "#src/ui/SearchInput.tsx";
import { Empty, Loaded } from "#src/ui/states.tsx";
import { ToolButton } from "#src/ui/ToolButton.tsx";
import { NameDialog } from "./NameDialog.tsx";
import { RoadMenu } from "./RoadMenu.tsx";

/** With fewer, the list is its own search. */
const LEAST_SEARCHED = 8;

function RoadRow({ info }: { info: RoadInfo }) {
  const { t } = useTranslation();
  const { id, name, projects, updatedAt } = info;
  const state = useRoadEditors((all) => all[id]?.state);
  const used = projects.length > 0 ? t("roads.usedIn", { count: projects.length }) : t("roads.unused");
  const isStuck = state === "clash" || state === "refused" || state === "waiting";
  const detail = isStuck ? (
    <Text as="span" color="fg.warning">
      {t("roads.unsaved")}
    </Text>
  ) : (
    `${used} · ${formatDate(updatedAt)}`
  );
  return (
    <ListRow icon={<Route size={16} />} title={name} detail={detail} onOpen={() => openRoad(id)}>
      <RoadMenu info={info} />
    </ListRow>
  );
}

export function RoadList() {
  const { t } = useTranslation();
  const [projectId, lacking] = [usePlace("project"), useLacking("editor")];
  const [isCreating, setCreating] = useState(false);
  const [sought, setSought] = useState("");
  const create = () => setCreating(true);
  const actions = (
    <>
      <ToolButton icon={Plus} label={t("roads.new")} disabledReason={lacking} onClick={create} />
      <ToolButton icon={FileUp} label={t("roads.import")} disabledReason={lacking} onClick={chooseFiles} />
    </>
  );

  function listOf(all: RoadInfo[]) {
    const found = all.filter(({ name }) => searchKeyOf(name).includes(searchKeyOf(sought.trim())));
    const own = found.filter(({ projects }) => projects.some(({ id }) => id === projectId));
    const groups = [
      [t("roads.inProject"), own],
      [projectId ? t("roads.others") : t("roads.all"), found.filter((road) => !own.includes(road))],
    ] as const;
    return (
      <>
        {all.length >= LEAST_SEARCHED && (
          <Box px="3" pt="3">
            <SearchInput label={t("roads.search")} value={sought} onChange={setSought} />
          </Box>
        )}
        {found.length === 0 && (
          <Empty icon={Route} title={t("common.nothingFound")} text={t("common.nothingFoundHelp")} />
        )}
        {groups.map(
          ([title, roads]) =>
            roads.length > 0 && (
              <Group key={title} title={title} px="4" pt="3" gap="1">
                <Box as="ul" mx="-4" aria-label={title}>
                  {roads.map((info) => (
                    <RoadRow key={info.id} info={info} />
                  ))}
                </Box>
              </Group>
            ),
        )}
      </>
    );
  }

  return (
    <Panel title={t("workspace.drawer.roads")} actions={actions}>
      <PendingImports />
      <Loaded query={useRoads()}>
        {(all) =>
          all.length > 0 ? (
            listOf(all)
          ) : (
            <Empty icon={Route} title={t("roads.empty")} text={lacking ?? t("roads.emptyHelp")}>
              {!lacking && <Button onClick={create}>{t("roads.new")}</Button>}
              {!lacking && <QuietButton onClick={chooseFiles}>{t("roads.import")}</QuietButton>}
            </Empty>
          )
        }
      </Loaded>
      {isCreating && <NameDialog purpose="new" onClose={() => setCreating(false)} />}
    </Panel>
  );
}
