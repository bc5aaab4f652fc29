import { Badge, Box, chakra, Flex } from "@chakra-ui/react";
import { FileUp, Globe } from "lucide-react";
import { useTranslation } from "react-i18next";
import type { Project } from "#core/contract/schemas/files.ts";
import { openDialog } from "#src/state/panels.ts";
import { useImports, useLayers, useProject } from "#src/state/project.ts";
import { AddFilesButton } from "#src/ui/AddFilesButton.tsx";
import { systemTitle } from "#src/ui/coordinates.ts";
import { topFirst } from "#src/ui/LayerTree.tsx";
import { NeedsProject } from "#src/ui/NeedsProject.tsx";
import { NewLayerButton } from "#src/ui/NewLayerButton.tsx";
import { Panel } from "#src/ui/Panel.tsx";
import { ProjectMenu } from "#src/ui/ProjectMenu.tsx";
import { Empty, Loaded } from "#src/ui/states.tsx";
import { ImportRow } from "#src/ui/ImportRow.tsx";
import { KmlOverlays } from "./KmlOverlays.tsx";
import { LayerRow } from "./LayerRow.tsx";
import { OtherProjects } from "./OtherProjects.tsx";

export default function LayersDrawer() {
  const { t } = useTranslation();
  const project = useProject().data;
  return (
    <Panel
      title={t("layers.title")}
      actions={
        project && (
          <>
            <NewLayerButton />
            <AddFilesButton />
            <ProjectMenu project={project} />
          </>
        )
      }
    >
      <NeedsProject>{(open) => <LayerList project={open} />}</NeedsProject>
    </Panel>
  );
}

function LayerList({ project }: { project: Project }) {
  const { t } = useTranslation();
  const layers = useLayers();
  const imports = useImports().data ?? [];
  return (
    <>
      <Flex
        align="center"
        gap="2"
        px="4"
        py="2"
        borderBottomWidth="1px"
        borderColor="border.muted"
        color="fg.muted"
        textStyle="caption"
      >
        <Box flexShrink="0">
          <Globe size={14} />
        </Box>
        <chakra.button
          type="button"
          flex="1"
          textAlign="start"
          cursor="pointer"
          focusVisibleRing="outside"
          title={t("projects.settings")}
          _hover={{ color: "accent.fg" }}
          onClick={() => openDialog({ kind: "projectSettings" })}
        >
          {project.system ? systemTitle(project.system) : t("projects.noSystem")}
        </chakra.button>
        {project.synthetic && (
          <Badge colorPalette="purple" textStyle="caption">
            {t("projects.synthetic")}
          </Badge>
        )}
      </Flex>
      <Loaded query={layers}>
        {(items) =>
          items.length + imports.length === 0 ? (
            <Empty icon={FileUp} title={t("layers.empty")} text={t("layers.emptyHelp")} />
          ) : (
            <Box as="ul" py="2">
              {imports.toReversed().map((pending) => (
                <ImportRow key={pending.id} pending={pending} />
              ))}
              {topFirst(items).map((layer) => (
                <LayerRow key={layer.id} layer={layer} />
              ))}
            </Box>
          )
        }
      </Loaded>
      <OtherProjects project={project} />
      <KmlOverlays project={project} />
    </>
  );
}
