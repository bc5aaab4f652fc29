import { Flex } from "@chakra-ui/react";
import { List } from "lucide-react";
import { useTranslation } from "react-i18next";
import type { Layer } from "#core/contract/schemas/layers.ts";
import { go } from "#src/state/address.ts";
import { rememberVersion } from "#src/state/editing.ts";
import { useLayerReport } from "#src/state/project.ts";
import { useReply } from "#src/state/server-data.ts";
import { ActionMenu } from "#src/ui/ActionMenu.tsx";
import { Notes } from "#src/ui/notes.tsx";
import { Facts, Panel, Section } from "#src/ui/Panel.tsx";
import { Loaded, Loading } from "#src/ui/states.tsx";
import { DRAWER_TABS, TabStrip } from "#src/ui/TabStrip.tsx";
import { showToast } from "#src/ui/toast.ts";
import { ToolButton } from "#src/ui/ToolButton.tsx";
import { MeasureTab } from "./MeasureTab.tsx";
import { PointsTab } from "./PointsTab.tsx";
import { Rebuild } from "./Rebuild.tsx";
import { TaskForm } from "./TaskForm.tsx";
import { useTaskActions } from "./task-actions.ts";
import { type OpenTask, TABS, useChoices, useTask } from "./use-task.ts";

function TaskTab({ open }: { open: OpenTask }) {
  const { t } = useTranslation();
  const { layer, task, cameras } = open;
  const sources = useReply("listPhotoSources", { query: { projectId: layer.projectId } });
  const origin = useLayerReport(layer).data?.files[0]?.path;
  const hasPictures = task.photos.some(({ picture }) => picture);
  const origins = [...new Set(task.photos.map(({ source }) => source))].map((source) => t(`photos.source.${source}`));
  return (
    <>
      <Section title={t("photos.title")}>
        <Facts
          rows={[
            [t("photos.title"), task.photos.length],
            [t("photos.placed"), task.photos.filter(({ position }) => position).length],
            [t("photos.oriented"), cameras.size],
            [t("photos.posesFrom"), origins.join(", ")],
          ]}
        />
        <Notes notes={task.notes as never} />
      </Section>
      {hasPictures && (
        <Section title={t("photos.rebuild.title")} gap="3">
          <Rebuild open={open} />
        </Section>
      )}
      <Section title={t(hasPictures ? "photos.otherPoses" : "photos.addPictures")}>
        <Loaded query={sources}>
          {(all) => (
            <TaskForm
              sources={all}
              task={layer}
              needsPhotos={!hasPictures}
              origin={origin}
              onDone={() => {
                rememberVersion(open.layer);
                showToast({ type: "success", title: t("photos.applied") });
              }}
            />
          )}
        </Loaded>
      </Section>
    </>
  );
}

const PANELS = { measure: MeasureTab, points: PointsTab, task: TaskTab };

function TaskTabs({ open }: { open: OpenTask }) {
  const { t } = useTranslation();
  const tab = useChoices((choices) => choices.tab);
  const Content = PANELS[tab];
  return (
    <>
      <TabStrip
        {...DRAWER_TABS}
        tabs={TABS}
        current={tab}
        labelOf={(each) => t(`photos.tab.${each}`)}
        onChange={(each) => useChoices.setState({ tab: each })}
      />
      <div role="tabpanel" aria-label={t(`photos.tab.${tab}`)}>
        <Content open={open} />
      </div>
    </>
  );
}

/** `children` come before its tabs. */
export function TaskPanel({ layer, children }: { layer: Layer; children?: React.ReactNode }) {
  const { t } = useTranslation();
  const [open, actions] = [useTask(), useTaskActions(layer)];
  const buttons = (
    <Flex>
      <ToolButton icon={List} label={t("photos.allTasks")} onClick={() => go({ task: null, photo: null })} />
      <ActionMenu label={t("common.actionsFor", { name: layer.name })} actions={actions} />
    </Flex>
  );
  return (
    <Panel title={layer.name} actions={buttons}>
      {children}
      {open ? <TaskTabs open={open} /> : <Loading />}
    </Panel>
  );
}
