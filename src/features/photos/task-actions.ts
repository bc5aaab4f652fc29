import { Box, Download, History, RefreshCw, Trash2 } from "lucide-react";
import { useTranslation } from "react-i18next";
import type { Layer } from "#core/contract/schemas/layers.ts";
import { call } from "#src/api/client.ts";
import { saveAddress } from "#src/api/download.ts";
import { go, placeOf } from "#src/state/address.ts";
import { openHistory } from "#src/state/editing-panels.ts";
import { openTask } from "#src/state/photo-tasks.ts";
import { useReadOnly } from "#src/state/project.ts";
import { attempt, useWrite } from "#src/state/server-data.ts";
import type { Action } from "#src/ui/ActionMenu.tsx";
import { showToast } from "#src/ui/toast.ts";
import { openIn3d } from "./Rebuild.tsx";
import { useChoices } from "./use-task.ts";

export function useTaskActions(layer: Layer): Action[] {
  const { t } = useTranslation();
  const { id, name } = layer;
  const [remove, restore, readOnly] = [
    useWrite("deletePhotoTask", ["layer"]),
    useWrite("restoreLayer", ["layer"]),
    useReadOnly(),
  ];
  function showRebuild() {
    if (placeOf("task") !== id) openTask(layer);
    useChoices.setState({ tab: "task" });
  }
  function showHistory() {
    go({ layer: id });
    openHistory();
  }
  function deleteTask() {
    if (placeOf("task") === id) go({ task: null, photo: null });
    const action = { label: t("common.undo"), onClick: () => restore.mutate({ params: { id } }) };
    attempt(remove.mutateAsync({ body: { taskId: id } }), () =>
      showToast({ type: "info", title: t("common.deleted", { name }), action }),
    );
  }
  return [
    { label: t("photos.openIn3d"), icon: Box, run: () => openIn3d(id) },
    { label: t("photos.rebuild.open"), icon: RefreshCw, disabledReason: readOnly, run: showRebuild },
    { label: t("editing.history.open"), icon: History, run: showHistory },
    {
      label: t("photos.download"),
      icon: Download,
      run: () => attempt(call("downloadPhotoTask", { params: { id } }).then(saveAddress)),
    },
    { label: t("common.delete"), icon: Trash2, disabledReason: readOnly, run: deleteTask },
  ];
}
