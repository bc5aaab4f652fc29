import type { Layer, LayerStyle } from "#core/contract/schemas/layers.ts";
import { go, usePlace } from "./address.ts";
import { queryClient, refresh, useList, useReply, useWrite } from "./server-data.ts";
import { useSpace } from "./space.ts";

export function useProjects() {
  return useList("listProjects", { query: { spaceId: useSpace().id } });
}

/** The open project. With none open, it stays pending. */
export function useProject() {
  const id = usePlace("project");
  return useReply("getProject", id ? { params: { id } } : null);
}

export function useLayers() {
  const projectId = usePlace("project");
  return useList("listLayers", projectId ? { query: { projectId } } : null);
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

/** Shows the new style at once, so that a second click builds on the first. */
export function useRestyle() {
  const update = useWrite("updateLayer", ["layer"]);
  return ({ id }: Layer, style: Partial<LayerStyle>) => {
    queryClient.setQueriesData<Layer[]>({ queryKey: ["listLayers"] }, (layers) =>
      layers?.map((layer) => (layer.id === id ? { ...layer, style: { ...layer.style, ...style } } : layer)),
    );
    update.mutate({ params: { id }, body: { style } }, { onError: () => void refresh("layer") });
  };
}

export function openProject(id: string): void {
  go({ drawer: "/map", project: id });
}
