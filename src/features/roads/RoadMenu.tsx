import { Button, Stack, Text } from "@chakra-ui/react";
import { Copy, Link2, Pencil, Trash2, Unlink2 } from "lucide-react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import type { RoadInfo } from "#core/contract/schemas/roads.ts";
import { call } from "#src/api/client.ts";
import { go, placeOf, usePlace } from "#src/state/address.ts";
import { attempt, refresh, useWrite } from "#src/state/server-data.ts";
import { useLacking } from "#src/state/space.ts";
import { type Action, ActionMenu } from "#src/ui/ActionMenu.tsx";
import { Failure } from "#src/ui/Failure.tsx";
import { Modal } from "#src/ui/Modal.tsx";
import { QuietButton } from "#src/ui/QuietButton.tsx";
import { showToast } from "#src/ui/toast.ts";
import { NameDialog } from "./NameDialog.tsx";

const changed = () => refresh("file", "layer");

export function useBinding({ id: roadId, projects }: RoadInfo): Action {
  const { t } = useTranslation();
  const projectId = usePlace("project");
  const bind = useWrite("bindRoad", ["file", "layer"]);
  const isBound = projects.some(({ id }) => id === projectId);
  return {
    label: isBound ? t("roads.unbind") : t("roads.bind"),
    icon: isBound ? Unlink2 : Link2,
    disabledReason: useLacking("editor") ?? (projectId ? null : t("commands.needsProject")),
    run: () => bind.mutate({ body: { roadId, projectId: projectId!, bound: !isBound } }),
  };
}

function useDeleting({ id, name, projects }: RoadInfo) {
  const { t } = useTranslation();
  const remove = useWrite("deleteRoad", [], { quiet: projects.length > 0 });
  async function restore() {
    await call("restoreEntries", { body: { ids: [id] } });
    for (const project of projects)
      if (!project.trashed) await call("bindRoad", { body: { roadId: id, projectId: project.id } });
    await changed();
  }
  const run = () =>
    attempt(remove.mutateAsync({ params: { id }, query: { unbind: projects.length > 0 ? "true" : "false" } }), () => {
      if (placeOf("road") === id) go({ road: null });
      showToast({
        type: "info",
        title: t("common.deleted", { name }),
        action: { label: t("common.undo"), onClick: () => attempt(restore()) },
      });
      void changed();
    });
  return { run, isPending: remove.isPending, error: remove.error };
}

export function RoadMenu({ info, first = [] }: { info: RoadInfo; first?: Action[] }) {
  const { t } = useTranslation();
  const disabledReason = useLacking("editor");
  const [dialog, setDialog] = useState<"rename" | "copy" | "delete" | null>(null);
  const deleting = useDeleting(info);
  const { name, projects } = info;
  const close = () => setDialog(null);
  const actions = [
    ...first,
    useBinding(info),
    { label: t("roads.rename"), icon: Pencil, disabledReason, run: () => setDialog("rename") },
    { label: t("roads.copy"), icon: Copy, disabledReason, run: () => setDialog("copy") },
    {
      label: t("common.delete"),
      icon: Trash2,
      disabledReason,
      run: projects.length > 0 ? () => setDialog("delete") : deleting.run,
    },
  ];
  const footer = (
    <>
      <QuietButton onClick={close}>{t("common.cancel")}</QuietButton>
      <Button colorPalette="red" loading={deleting.isPending} onClick={deleting.run}>
        {t("roads.deleteUsed")}
      </Button>
    </>
  );
  return (
    <>
      <ActionMenu label={t("common.actionsFor", { name })} actions={actions} />
      {(dialog === "rename" || dialog === "copy") && <NameDialog purpose={dialog} of={info} onClose={close} />}
      {dialog === "delete" && (
        <Modal title={t("roads.inUse", { name })} onClose={close} footer={footer}>
          <Stack gap="2">
            <Text>{t("roads.inUseHelp", { count: projects.length })}</Text>
            <Stack as="ul" gap="0.5" ps="5" listStyleType="disc" fontWeight="medium">
              {projects.map((project) => (
                <li key={project.id}>{project.trashed ? t("roads.inTrash", { name: project.name }) : project.name}</li>
              ))}
            </Stack>
            <Failure error={deleting.error} />
          </Stack>
        </Modal>
      )}
    </>
  );
}
