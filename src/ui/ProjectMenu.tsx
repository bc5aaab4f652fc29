import { Archive, FileDown, History, Settings2, Share2, Trash2 } from "lucide-react";
import { useTranslation } from "react-i18next";
import type { Project } from "#core/contract/schemas/files.ts";
import { go, placeOf } from "#src/state/address.ts";
import { openDialog } from "#src/state/panels.ts";
import { attempt, useWrite } from "#src/state/server-data.ts";
import { useLacking } from "#src/state/space.ts";
import { ActionMenu } from "./ActionMenu.tsx";
import { showToast } from "./toast.ts";

export function ProjectMenu({ project: { id, name } }: { project: Project }) {
  const { t } = useTranslation();
  const disabledReason = useLacking("editor");
  const remove = useWrite("deleteProject", ["project"]);
  const restore = useWrite("restoreProject", ["project"]);

  function settings() {
    if (placeOf("project") !== id) go({ drawer: "/map", project: id });
    openDialog({ kind: "projectSettings" });
  }
  function deleteProject() {
    if (placeOf("project") === id) go({ drawer: "/folder", project: null });
    const undo = { label: t("common.undo"), onClick: () => restore.mutate({ params: { id } }) };
    attempt(remove.mutateAsync({ params: { id } }), () =>
      showToast({ type: "info", title: t("common.deleted", { name }), action: undo }),
    );
  }
  return (
    <ActionMenu
      label={t("common.actionsFor", { name })}
      actions={[
        {
          label: t("files.share"),
          icon: Share2,
          disabledReason,
          run: () => openDialog({ kind: "share", subject: { kind: "project", id, name } }),
        },
        { label: t("files.activity"), icon: History, run: () => openDialog({ kind: "activity", projectId: id }) },
        { label: t("outdated.list"), icon: FileDown, run: () => openDialog({ kind: "exports", projectId: id }) },
        {
          label: t("projects.backUp"),
          icon: Archive,
          run: () => openDialog({ kind: "backup", project: { id, name } }),
        },
        { label: t("projects.settings"), icon: Settings2, run: settings },
        { label: t("common.delete"), icon: Trash2, disabledReason, run: deleteProject },
      ]}
    />
  );
}
