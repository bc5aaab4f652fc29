import { Box } from "@chakra-ui/react";
import { List, ScanSearch } from "lucide-react";
import { type ComponentType, useEffect } from "react";
import { useTranslation } from "react-i18next";
import { go } from "#src/state/address.ts";
import { useScreen } from "#src/state/preferences.ts";
import { useSoughtStation } from "#src/state/roads.ts";
import { Panel } from "#src/ui/Panel.tsx";
import { Loaded, Loading } from "#src/ui/states.tsx";
import { DRAWER_TABS, TabStrip } from "#src/ui/TabStrip.tsx";
import { ToolButton } from "#src/ui/ToolButton.tsx";
import { Editor } from "./editor/Editor.tsx";
import { typeInto } from "./forms.ts";
import { RoadMenu } from "./RoadMenu.tsx";
import { SaveTrouble } from "./SaveTrouble.tsx";
import { AsBuiltTab } from "./tabs/AsBuiltTab.tsx";
import { EarthworkTab } from "./tabs/EarthworkTab.tsx";
import { ExportTab } from "./tabs/ExportTab.tsx";
import { HistoryTab } from "./tabs/HistoryTab.tsx";
import { RoadTab } from "./tabs/RoadTab.tsx";
import { StakeTab } from "./tabs/StakeTab.tsx";
import { type OpenRoad, useRoad } from "./use-road.ts";
import { showWholeRoad, SIDE_TABS, type SideTab, useView } from "./view.ts";

const TABS: Record<SideTab, ComponentType<{ open: OpenRoad }>> = {
  design: ({ open }) => (
    <Box h="480px">
      <Editor open={open} />
    </Box>
  ),
  road: RoadTab,
  stake: StakeTab,
  asBuilt: AsBuiltTab,
  earthwork: EarthworkTab,
  export: ExportTab,
  history: HistoryTab,
};

export function RoadPanel({ id }: { id: string }) {
  const { t } = useTranslation();
  const { query, open } = useRoad(id);
  // A phone has one sheet, so the tables are a tab of it.
  const tabs = useScreen() === "phone" ? SIDE_TABS : SIDE_TABS.slice(1);
  const chosen = useView(({ tab }) => tab);
  const tab = tabs.includes(chosen) ? chosen : "road";
  const Tab = TABS[tab];

  const { sought } = useSoughtStation();
  useEffect(() => {
    if (sought?.roadId !== id) return;
    typeInto(id, { asked: "station", station: sought.text, offset: "0" });
    useView.setState({ tab: "stake" });
    useSoughtStation.setState({ sought: null });
  }, [sought, id]);

  const actions = (
    <>
      <ToolButton icon={List} label={t("roads.all")} onClick={() => go({ road: null })} />
      {open && <RoadMenu info={open.info} first={[{ label: t("roads.zoom"), icon: ScanSearch, run: showWholeRoad }]} />}
    </>
  );
  return (
    <Panel title={open?.info.name ?? t("workspace.drawer.roads")} actions={actions}>
      <SaveTrouble id={id} spaceId={open?.info.spaceId} />
      {open ? (
        <>
          <TabStrip
            {...DRAWER_TABS}
            tabs={tabs}
            current={tab}
            labelOf={(each) => t(`roads.tab.${each}`)}
            onChange={(each) => useView.setState({ tab: each })}
          />
          <div role="tabpanel" aria-label={t(`roads.tab.${tab}`)}>
            <Tab open={open} />
          </div>
        </>
      ) : (
        <Loaded query={query}>{() => <Loading />}</Loaded>
      )}
    </Panel>
  );
}
