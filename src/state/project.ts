import { isVisiting } from "#src/api/visit.ts";
import { useMemo } from "react";
import { useTranslation } from "react-i18next";
import { create } from "zustand";
import type { Layer, LayerStyle } from "#core/contract/schemas/layers.ts";
import { go, usePlace } from "./address.ts";
import { useOutbox } from "./editing-actor.ts";
import { prepareLayers, withPending } from "./editing-layers.ts";
import { queryClient, refresh, useList, useReply, useWrite } from "./server-data.ts";
import { useLacking, useSpace } from "./space.ts";

export function useProjects() {
  const space = useSpace();
  return useList("listProjects", isVisiting() ? null : { query: { spaceId: space.id } });
}

/** The open project. With none open, it stays pending. */
export function useProject() {
  const id = usePlace("project");
  const own = useReply("getProject", id && !isVisiting() ? { params: { id } } : null);
  const shared = useReply("getSharedProject", isVisiting() ? {} : null);
  return isVisiting() ? shared : own;
}

export function useProjectOpen(): boolean {
  return usePlace("project") !== null || isVisiting();
}

/** How a viewer or a visitor has restyled layers, for this page alone. */
const useOwnStyles = create<Record<string, Partial<LayerStyle>>>(() => ({}));

export function useLayers() {
  const projectId = usePlace("project");
  const own = useList("listLayers", projectId && !isVisiting() ? { query: { projectId } } : null, prepareLayers);
  const shared = useList("listSharedLayers", isVisiting() ? { query: {} } : null);
  const layers = isVisiting() ? shared : own;
  const styles = useOwnStyles();
  const edits = useOutbox();
  const data = useMemo(() => {
    const shown = layers.data?.map((layer): Layer => {
      const [own, version] = [styles[layer.id], isVisiting() ? layer.version : withPending(layer.version, edits)];
      return own || version !== layer.version
        ? { ...layer, version, style: own ? { ...layer.style, ...own } : layer.style }
        : layer;
    });
    return shown?.some((layer, at) => layer !== layers.data![at]) ? shown : layers.data;
  }, [layers.data, styles, edits]);
  // A copy would read every field, and so draw all who use the layers again whenever a fetch begins or ends.
  return new Proxy(layers, { get: (query, field) => (field === "data" ? data : Reflect.get(query, field)) });
}

/** The open project's files that are not yet layers. */
export function useImports() {
  const projectId = usePlace("project");
  return useList("listImports", projectId ? { query: { projectId } } : null);
}

/** The layer that the address names, else the project's first. */
export function useActiveLayer(): Layer | undefined {
  const id = usePlace("layer");
  const layers = useLayers().data;
  return layers?.find((layer) => layer.id === id) ?? layers?.[0];
}

/** The import that a layer came from, with its report. */
export function useLayerReport({ version: { importId } }: Layer) {
  return useReply("getImport", importId ? { params: { id: importId } } : null);
}

/** Why the open project cannot be changed, or null if it can. */
export function useReadOnly(): string | null {
  const { t } = useTranslation();
  const lacking = useLacking("editor");
  return isVisiting() ? t("shares.readOnly") : lacking;
}

/** Why the active layer's features cannot be edited, or null if they can. */
export function useUneditable(): string | null {
  const { t } = useTranslation();
  const [readOnly, layer] = [useReadOnly(), useActiveLayer()];
  if (readOnly || !layer || layer.kind === "features") return readOnly;
  return t(`notes.${whyFixed(layer)}`, { name: layer.name });
}

/** Shows the new style at once, so that a second click builds on the first. It is saved only for one who may edit. */
export function useRestyle() {
  const update = useWrite("updateLayer", ["layer"]);
  const readOnly = useReadOnly();
  return ({ id }: Layer, style: Partial<LayerStyle>) => {
    if (readOnly) return useOwnStyles.setState((styles) => ({ [id]: { ...styles[id], ...style } }));
    if (id in useOwnStyles.getState()) useOwnStyles.setState({ [id]: {} });
    queryClient.setQueriesData<Layer[]>({ queryKey: ["listLayers"] }, (layers) =>
      layers?.map((layer) => (layer.id === id ? { ...layer, style: { ...layer.style, ...style } } : layer)),
    );
    update.mutate({ params: { id }, body: { style } }, { onError: () => void refresh("layer") });
  };
}

export function openProject(id: string): void {
  go({ drawer: "/map", project: id });
}

/** Its features are only its outline. */
export const isOutlined = ({ kind }: Pick<Layer, "kind">): boolean => ["cloud", "raster", "mesh"].includes(kind);

/** The code of the note that says why a layer that is not of features cannot be edited. */
export const whyFixed = ({ kind }: Pick<Layer, "kind">): string =>
  kind === "road" ? "layerIsRoad" : kind === "photos" ? "poses.layerIsTask" : "layerIsSurface";
