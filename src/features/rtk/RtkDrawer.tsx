import { Button, Flex } from "@chakra-ui/react";
import { type ComponentType, lazy, Suspense } from "react";
import { useTranslation } from "react-i18next";
import type { Project } from "#core/contract/schemas/files.ts";
import { useProject } from "#src/state/project.ts";
import { REVIEW_TABS, type ReviewTab, useReviewTab } from "#src/state/review.ts";
import { AddFilesButton } from "#src/ui/AddFilesButton.tsx";
import { NeedsProject } from "#src/ui/NeedsProject.tsx";
import { Panel } from "#src/ui/Panel.tsx";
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
            <Flex
              role="tablist"
              position={{ sm: "sticky" }}
              top="0"
              zIndex="1"
              bg="bg.panel"
              wrap="wrap"
              px="2"
              py="1.5"
              borderBottomWidth="1px"
            >
              {REVIEW_TABS.map((each) => (
                <Button
                  key={each}
                  role="tab"
                  aria-selected={each === tab}
                  flex="1 1 auto"
                  h={{ base: "11", sm: "7" }}
                  px="1"
                  fontSize="12px"
                  {...(each === tab ? { variant: "subtle" } : { variant: "ghost", colorPalette: "gray" })}
                  onClick={() => useReviewTab.setState({ tab: each })}
                >
                  {t(`rtk.tab.${each}`)}
                </Button>
              ))}
            </Flex>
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
