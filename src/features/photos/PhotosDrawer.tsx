import { Box, Button, Text } from "@chakra-ui/react";
import { FolderUp, Images, Plus } from "lucide-react";
import { Fragment, useState } from "react";
import { useTranslation } from "react-i18next";
import type { Layer } from "#core/contract/schemas/layers.ts";
import type { PhotoTaskInfo } from "#core/contract/schemas/photos.ts";
import { chooseFiles, chooseFolder } from "#src/state/add-files.ts";
import { savedLayer } from "#src/state/editing-layers.ts";
import { openTask, useOpenTaskLayer } from "#src/state/photo-tasks.ts";
import { useLayers, useProject, useReadOnly } from "#src/state/project.ts";
import { useScreen } from "#src/state/preferences.ts";
import { useList, useReply } from "#src/state/server-data.ts";
import { ActionMenu } from "#src/ui/ActionMenu.tsx";
import { PendingImports } from "#src/ui/ImportRow.tsx";
import { ListRow } from "#src/ui/ListRow.tsx";
import { NeedsProject } from "#src/ui/NeedsProject.tsx";
import { Panel, Section } from "#src/ui/Panel.tsx";
import { QuietButton } from "#src/ui/QuietButton.tsx";
import { Empty, Loaded } from "#src/ui/states.tsx";
import { ToolButton } from "#src/ui/ToolButton.tsx";
import { TaskForm } from "./TaskForm.tsx";
import { TaskPanel } from "./TaskPanel.tsx";
import { useTaskActions } from "./task-actions.ts";
import PhotoDock from "./viewer/PhotoDock.tsx";

const dayOf = ({ takenFrom, createdAt }: PhotoTaskInfo) => (takenFrom ?? createdAt).slice(0, 10);

function TaskRow({ info, layer }: { info: PhotoTaskInfo; layer: Layer }) {
  const { t } = useTranslation();
  const { takenFrom, takenTo, photos, isRebuilt } = info;
  const times =
    takenFrom && [...new Set([takenFrom, takenTo ?? takenFrom].map((time) => time.slice(11, 16)))].join("–");
  const detail = [times, t("photos.count", { number: photos }), isRebuilt && t("photos.source.rebuild")];
  return (
    <ListRow
      icon={<Images size={16} />}
      title={layer.name}
      detail={detail.filter(Boolean).join(" · ")}
      onOpen={() => openTask(layer)}
    >
      <ActionMenu label={t("common.actionsFor", { name: layer.name })} actions={useTaskActions(layer)} />
    </ListRow>
  );
}

function Tasks({ projectId, isAdding }: { projectId: string; isAdding: boolean }) {
  const { t } = useTranslation();
  const [layers, readOnly] = [useLayers().data, useReadOnly()];
  const tasks = useList("listPhotoTasks", { query: { projectId } });
  const sources = useReply("listPhotoSources", { query: { projectId } }).data;
  const hasPhotos = Boolean(sources?.folders.length) && !readOnly;
  const invitation = (
    <Empty icon={Images} title={t("photos.empty")} text={readOnly ?? t("photos.emptyHelp")}>
      {!readOnly && <Button onClick={chooseFolder}>{t("files.addFolder")}</Button>}
      {!readOnly && <QuietButton onClick={chooseFiles}>{t("files.add")}</QuietButton>}
    </Empty>
  );
  const form = (
    <Section title={t("photos.new")}>
      <TaskForm sources={sources!} needsPhotos onDone={(id) => openTask(savedLayer(id)!)} />
    </Section>
  );
  return (
    <Loaded query={tasks}>
      {(all) => (
        <>
          <PendingImports />
          {(isAdding || all.length === 0) && sources && (hasPhotos ? form : invitation)}
          <Box as="ul" py="2" aria-label={t("photos.allTasks")}>
            {all.map((info, at) => {
              const layer = layers?.find(({ id }) => id === info.id);
              return (
                <Fragment key={info.id}>
                  {(at === 0 || dayOf(info) !== dayOf(all[at - 1]!)) && (
                    <Text as="li" px="4" py="1" textStyle="caption" fontWeight="medium" color="fg.muted">
                      {dayOf(info)}
                    </Text>
                  )}
                  {layer && <TaskRow info={info} layer={layer} />}
                </Fragment>
              );
            })}
          </Box>
        </>
      )}
    </Loaded>
  );
}

function TaskList() {
  const { t } = useTranslation();
  const [[isAdding, setAdding], readOnly, project] = [useState(false), useReadOnly(), useProject().data];
  const reason = project ? readOnly : t("commands.needsProject");
  function upload() {
    setAdding(true);
    chooseFolder();
  }
  const actions = (
    <>
      <ToolButton icon={FolderUp} label={t("photos.upload")} disabledReason={reason} onClick={upload} />
      <ToolButton
        icon={Plus}
        label={t("photos.new")}
        pressed={isAdding}
        disabledReason={reason}
        onClick={() => setAdding(!isAdding)}
      />
    </>
  );
  return (
    <Panel title={t("workspace.drawer.photos")} actions={actions}>
      <NeedsProject>{({ id }) => <Tasks projectId={id} isAdding={isAdding} />}</NeedsProject>
    </Panel>
  );
}

export default function PhotosDrawer() {
  const [layer, screen] = [useOpenTaskLayer(), useScreen()];
  if (!layer) return <TaskList />;
  return (
    <TaskPanel key={layer.id} layer={layer}>
      {screen === "phone" && (
        <Box h="440px" borderBottomWidth="1px">
          <PhotoDock />
        </Box>
      )}
    </TaskPanel>
  );
}
