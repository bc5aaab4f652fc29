import { Button } from "@chakra-ui/react";
import { Box } from "lucide-react";
import { type ComponentType, useEffect } from "react";
import { useTranslation } from "react-i18next";
import { chooseFiles, chooseFolder } from "#src/state/add-files.ts";
import { useLayers, useReadOnly } from "#src/state/project.ts";
import { AddFilesButton } from "#src/ui/AddFilesButton.tsx";
import { PendingImports } from "#src/ui/ImportRow.tsx";
import { NeedsProject } from "#src/ui/NeedsProject.tsx";
import { Panel } from "#src/ui/Panel.tsx";
import { QuietButton } from "#src/ui/QuietButton.tsx";
import { Empty, Loaded } from "#src/ui/states.tsx";
import { DRAWER_TABS, TabStrip } from "#src/ui/TabStrip.tsx";
import { stopTracing, type Tab, TABS, useTerrainDrawer } from "#src/state/terrain-drawer.ts";
import { LayersTab } from "./LayersTab.tsx";
import { ModelTab } from "./ModelTab.tsx";
import { SectionTab } from "./SectionTab.tsx";
import { SurfaceTab } from "./SurfaceTab.tsx";
import { VolumeTab } from "./VolumeTab.tsx";

const PANELS: Record<Tab, ComponentType> = {
  layers: LayersTab,
  surface: SurfaceTab,
  volume: VolumeTab,
  section: SectionTab,
  model: ModelTab,
};

function Tabs({ hasModels }: { hasModels: boolean }) {
  const { t } = useTranslation();
  const tabs = TABS.filter((each) => each !== "model" || hasModels);
  const tab = useTerrainDrawer((drawer) => (tabs.includes(drawer.tab) ? drawer.tab : "layers"));
  const Content = PANELS[tab];
  // Clicks are traced for one tab alone.
  useEffect(() => stopTracing, [tab]);
  return (
    <>
      <TabStrip
        {...DRAWER_TABS}
        tabs={tabs}
        current={tab}
        labelOf={(each) => t(`terrain.tab.${each}`)}
        onChange={(each) => useTerrainDrawer.setState({ tab: each })}
      />
      <PendingImports />
      <div role="tabpanel" aria-label={t(`terrain.tab.${tab}`)}>
        <Content />
      </div>
    </>
  );
}

export default function TerrainDrawer() {
  const { t } = useTranslation();
  const [layers, readOnly] = [useLayers(), useReadOnly()];
  const empty = (
    <>
      <PendingImports />
      <Empty icon={Box} title={t("terrain.empty")} text={readOnly ?? t("terrain.emptyHelp")}>
        {!readOnly && <Button onClick={chooseFiles}>{t("files.add")}</Button>}
        {!readOnly && <QuietButton onClick={chooseFolder}>{t("files.addFolder")}</QuietButton>}
      </Empty>
    </>
  );
  return (
    <Panel title={t("workspace.drawer.terrain")} actions={<AddFilesButton />}>
      <NeedsProject>
        {({ id }) => (
          <Loaded query={layers}>
            {(all) => (all.length > 0 ? <Tabs key={id} hasModels={all.some(({ kind }) => kind === "mesh")} /> : empty)}
          </Loaded>
        )}
      </NeedsProject>
    </Panel>
  );
}
