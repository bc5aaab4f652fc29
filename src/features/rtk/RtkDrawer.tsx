import { type ComponentType, lazy, Suspense } from "react";
import { useTranslation } from "react-i18next";
import type { Project } from "#core/contract/schemas/files.ts";
import { useProject } from "#src/state/project.ts";
import { REVIEW_TABS, type ReviewTab, useReviewTab } from "#src/state/review.ts";
import { AddFilesButton } from "#src/ui/AddFilesButton.tsx";
import { NeedsProject } from "#src/ui/NeedsProject.tsx";
import { Panel } from "#src/ui/Panel.tsx";
import { DRAWER_TABS, TabStrip } from "#src/ui/TabStrip.tsx";
import { Loading } from "#src/ui/states.tsx";
import { useControlOnMap } from "./use-control-on-map.ts";

const TABS: Record<ReviewTab, ComponentType<{ project: Project }>> = {
  verdict: lazy(() => import("./verdict/VerdictTab.tsx")),
  steps: lazy(() => import("./steps/StepsTab.tsx")),
  control: lazy(() => import("./control/ControlTab.tsx")),
  calibration: lazy(() => import("./calibration/CalibrationTab.tsx")),
  compare: lazy(() => import("./compare/CompareTab.tsx")),
};

export default function RtkDrawer() {
  const { t } = useTranslation();
  const { tab } = useReviewTab();
  const Tab = TABS[tab];
  useControlOnMap(tab === "control" || tab === "calibration");
  return (
    <Panel title={t("workspace.drawer.rtk")} actions={useProject().data && <AddFilesButton />}>
      <NeedsProject>
        {(project) => (
          <>
            <TabStrip
              {...DRAWER_TABS}
              tabs={REVIEW_TABS}
              current={tab}
              labelOf={(each) => t(`rtk.tab.${each}`)}
              onChange={(each) => useReviewTab.setState({ tab: each })}
            />
            <div role="tabpanel" aria-label={t(`rtk.tab.${tab}`)}>
              <Suspense fallback={<Loading />}>
                <Tab key={project.id} project={project} />
              </Suspense>
            </div>
          </>
        )}
      </NeedsProject>
    </Panel>
  );
}
