import { Badge, Box } from "@chakra-ui/react";
import { Pin } from "lucide-react";
import { useEffect } from "react";
import { useTranslation } from "react-i18next";
import { useSheet } from "#src/map/use-sheet.ts";
import { CREW_TABS, useCrewDrawer } from "#src/state/crews.ts";
import { usePreferences } from "#src/state/preferences.ts";
import { leave3d } from "#src/state/scene.ts";
import { useSpace } from "#src/state/space.ts";
import { Message } from "#src/ui/notes.tsx";
import { Panel } from "#src/ui/Panel.tsx";
import { DRAWER_TABS, TabStrip } from "#src/ui/TabStrip.tsx";
import { ToolButton } from "#src/ui/ToolButton.tsx";
import { DevicesTab } from "./DevicesTab.tsx";
import { OwnTab } from "./OwnTab.tsx";
import { RecordsTab } from "./RecordsTab.tsx";
import { ReplayTab } from "./ReplayTab.tsx";
import { useOpenWarningCount } from "./use-warning-watch.ts";
import { WarningsTab } from "./WarningsTab.tsx";

const TABS = { devices: DevicesTab, records: RecordsTab, warnings: WarningsTab, replay: ReplayTab, own: OwnTab };

export default function CrewDrawer() {
  const { t } = useTranslation();
  const [tab, isPinned] = [useCrewDrawer((drawer) => drawer.tab), usePreferences(({ crewsAlways }) => crewsAlways)];
  const [open, Tab, { frame }] = [useOpenWarningCount(), TABS[tab], useSheet()];
  useEffect(leave3d, []);
  const labelOf = (each: typeof tab) => (
    <>
      {t(`crews.tab.${each}`)}
      {each === "records" && open > 0 && (
        <Badge colorPalette="red" variant="solid" px="1" minH="4" fontSize="12px">
          {open > 99 ? "99+" : open}
        </Badge>
      )}
    </>
  );
  const pin = (
    <ToolButton
      icon={Pin}
      label={t("crews.pin")}
      pressed={isPinned}
      onClick={() => usePreferences.setState({ crewsAlways: !isPinned })}
    />
  );
  return (
    <Panel title={t("workspace.drawer.crew")} actions={pin}>
      <TabStrip
        {...DRAWER_TABS}
        tabs={CREW_TABS}
        current={tab}
        labelOf={labelOf}
        onChange={(own) => useCrewDrawer.setState({ tab: own })}
      />
      {frame.kind !== "earth" && (
        <Box px="4" pt="2">
          <Message tone="warning" boxed>
            {t("crews.plainGrid")}
          </Message>
        </Box>
      )}
      <Tab key={useSpace().id} />
    </Panel>
  );
}
