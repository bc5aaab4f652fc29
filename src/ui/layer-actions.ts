import {
  Download,
  FileCog,
  FileDown,
  GitCompareArrows,
  History,
  Images,
  Merge,
  Route,
  ScanSearch,
  Table2,
  TableProperties,
  Trash2,
  Waypoints,
} from "lucide-react";
import { useTranslation } from "react-i18next";
import type { Layer } from "#core/contract/schemas/layers.ts";
import { download } from "#src/api/download.ts";
import { go } from "#src/state/address.ts";
import { showComparison } from "#src/state/comparison.ts";
import { openHistory } from "#src/state/editing-panels.ts";
import { zoomTo } from "#src/state/map-focus.ts";
import { openDialog } from "#src/state/panels.ts";
import { openTask } from "#src/state/photo-tasks.ts";
import { useLayerReport, useLayers } from "#src/state/project.ts";
import { openRoad, useRoadOfLayer } from "#src/state/roads.ts";
import { attempt, useWrite } from "#src/state/server-data.ts";
import { useLacking } from "#src/state/space.ts";
import type { Action } from "./ActionMenu.tsx";
import { showToast } from "./toast.ts";

/** A layer's menu, in the drawer and in the inspector. */
export function useLayerActions(layer: Layer): Action[] {
  const { t } = useTranslation();
  const source = useLayerReport(layer).data;
  const remove = useWrite("deleteLayer", ["layer"]);
  const restore = useWrite("restoreLayer", ["layer"]);
  const bind = useWrite("bindRoad", ["file", "layer"]);
  const road = useRoadOfLayer(layer);
  const { id, name, kind, projectId } = layer;
  const lacking = useLacking("editor");
  const noFile = source ? null : t("layers.noFile");
  const alone = useLayers().data?.length === 1 ? t("merge.needsTwo") : null;

  function exportLayer() {
    go({ layer: id });
    openDialog({ kind: "export" });
  }
  function showHistory() {
    go({ layer: id });
    openHistory();
  }
  function deleteLayer() {
    const undo = {
      label: t("common.undo"),
      onClick: () =>
        road ? bind.mutate({ body: { roadId: road.id, projectId } }) : restore.mutate({ params: { id } }),
    };
    attempt(remove.mutateAsync({ params: { id } }), () =>
      showToast({ type: "info", title: t(road ? "roads.unbound" : "common.deleted", { name }), action: undo }),
    );
  }
  const editing: Action[] = [
    { label: t("layers.openTable"), icon: Table2, run: () => go({ drawer: "/datalist", layer: id }) },
    { label: t("table.open"), icon: TableProperties, run: () => go({ drawer: "/datalist-gis", layer: id }) },
    {
      label: t("codes.command"),
      icon: Waypoints,
      disabledReason: lacking,
      run() {
        go({ layer: id });
        openDialog({ kind: "codes" });
      },
    },
    { label: t("editing.history.open"), icon: History, run: showHistory },
    { label: t("compare.open"), icon: GitCompareArrows, run: () => showComparison(layer) },
    {
      label: t("merge.open"),
      icon: Merge,
      disabledReason: lacking ?? alone,
      run: () => openDialog({ kind: "merge", sourceId: id }),
    },
  ];
  const ofRoad = road ? [{ label: t("roads.open"), icon: Route, run: () => openRoad(road.id) }] : [];
  const ofSurface = editing.filter(({ run }) => run === showHistory);

  return [
    { label: t("layers.zoom"), icon: ScanSearch, run: () => zoomTo(layer) },
    ...(kind === "photos" ? [{ label: t("photos.open"), icon: Images, run: () => openTask(layer) }] : []),
    ...(kind === "features" ? editing : kind === "road" ? ofRoad : ofSurface),
    ...(["features", "road", "surface", "photos"].includes(kind)
      ? [{ label: t("export.open"), icon: FileDown, run: exportLayer }]
      : []),
    {
      label: t("layers.readAgain"),
      icon: FileCog,
      disabledReason: lacking ?? noFile,
      run: () => openDialog({ kind: "import", subject: source!, layer }),
    },
    {
      label: t("layers.downloadOriginal"),
      icon: Download,
      disabledReason: noFile,
      run: () => attempt(download("file-version", source!.files[0]!.versionId)),
    },
    {
      label: kind === "road" ? t("roads.unbind") : t("common.delete"),
      icon: Trash2,
      disabledReason: lacking,
      run: deleteLayer,
    },
  ];
}
