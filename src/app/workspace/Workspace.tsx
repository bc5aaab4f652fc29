import { Box, Flex } from "@chakra-ui/react";
import { useTranslation } from "react-i18next";
import { Boundary } from "#src/app/Boundary.tsx";
import { lazyPage } from "#src/app/lazy-page.ts";
import { useWarningWatch } from "#src/features/crews/use-warning-watch.ts";
import { useTool } from "#src/features/draw/tools.ts";
import { findByBox } from "#src/features/files/file-search.ts";
import { useMembershipWatch } from "#src/features/groups/use-membership-watch.ts";
import { useImportQuestions } from "#src/features/import/use-import-questions.ts";
import { useMergeOffers } from "#src/features/merge/use-merge-offers.ts";
import { filterByBox } from "#src/features/points/area-filter.ts";
import { StatusBar } from "#src/features/status/StatusBar.tsx";
import { DropZone } from "#src/features/uploads/DropZone.tsx";
import { BoxSheet } from "#src/map/BoxSheet.tsx";
import { useDrawerPath } from "#src/state/address.ts";
import { useSpaceOfAddress } from "#src/state/folder.ts";
import { useMeasuring } from "#src/state/measuring.ts";
import { usePreferences } from "#src/state/preferences.ts";
import { usePrinting } from "#src/state/printing.ts";
import { useOpenRoadId } from "#src/state/roads.ts";
import { useLiveUpdates } from "#src/state/server-data.ts";
import { CommandsProvider } from "./CommandsProvider.tsx";
import { Dialogs } from "./Dialogs.tsx";
import { Docks } from "./Docks.tsx";
import { useKeptFocus } from "./focus.ts";
import { useOneTool } from "./one-tool.ts";
import { TopBar } from "./TopBar.tsx";

const WorkspaceMap = lazyPage(() => import("#src/features/map-view/WorkspaceMap.tsx"));
const PrintFrame = lazyPage(() => import("#src/features/print/PrintFrame.tsx"));
const DrawOnMap = lazyPage(() => import("#src/features/draw/DrawOnMap.tsx"));
const RoadOnMap = lazyPage(() => import("#src/features/roads/RoadOnMap.tsx"));
const CrewOnMap = lazyPage(() => import("#src/features/crews/CrewOnMap.tsx"));
const FilesOnMap = lazyPage(() => import("#src/features/files/FilesOnMap.tsx"));

/** Apart from the layout, since each of these follows data that changes often. */
function Watches() {
  useLiveUpdates();
  useWarningWatch();
  useSpaceOfAddress();
  useMembershipWatch();
  useImportQuestions();
  useMergeOffers();
  useOneTool();
  useKeptFocus();
  return null;
}

function MapArea() {
  const printing = usePrinting();
  const drawer = useDrawerPath();
  const roadId = useOpenRoadId();
  const hasTool = [useMeasuring(), printing, useTool().tool].some(Boolean);
  const showsCrews = usePreferences(({ crewsAlways }) => crewsAlways) || drawer === "/crew";
  return (
    <Box position="absolute" inset="0" dir="ltr" display="grid" placeContent="center">
      <Boundary>
        <WorkspaceMap>
          {drawer === "/file" && (
            <Boundary>
              <FilesOnMap />
            </Boundary>
          )}
          <Boundary key={roadId}>{roadId && <RoadOnMap id={roadId} hasTool={hasTool} />}</Boundary>
          <Boundary>{showsCrews && <CrewOnMap />}</Boundary>
          <Boundary>
            <DrawOnMap />
          </Boundary>
        </WorkspaceMap>
      </Boundary>
      <Boundary>{printing && <PrintFrame />}</Boundary>
      <BoxSheet tool={findByBox} />
      <BoxSheet tool={filterByBox} />
    </Box>
  );
}

export default function Workspace() {
  // Numbers and dates are written anew in another language, also where no text is.
  useTranslation();
  return (
    <CommandsProvider>
      <Flex direction="column" h="100dvh" overflow="clip">
        <TopBar />
        <Box as="main" position="relative" flex="1" minH="0">
          <MapArea />
          <Docks />
        </Box>
        <StatusBar />
        <DropZone />
        <Dialogs />
      </Flex>
      <Watches />
    </CommandsProvider>
  );
}
