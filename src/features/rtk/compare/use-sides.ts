import { useEffect } from "react";
import type { Layer, LayerVersion } from "#core/contract/schemas/layers.ts";
import { type Picked, useComparison } from "#src/state/comparison.ts";
import { useList } from "#src/state/server-data.ts";

export interface ChosenSide {
  layer: Layer;
  /** Missing while the layer's versions load. */
  version: LayerVersion | undefined;
  /** The newest first. */
  earlier: LayerVersion[];
  error: Error | null;
}

export const pickedOf = ({ layer, version }: ChosenSide): Picked => ({
  layerId: layer.id,
  versionId: version?.id === layer.version.id ? undefined : version?.id,
});

/** `wanted` is a version's id, or "previous". */
function useSide(layer: Layer, wanted: Picked["versionId"]): ChosenSide {
  const { data, error } = useList("listLayerVersions", { params: { id: layer.id }, query: {} });
  const earlier = data?.filter(({ number }) => number < layer.version.number) ?? [];
  const found = wanted === "previous" ? earlier[0] : earlier.find(({ id }) => id === wanted);
  return { layer, earlier, error, version: wanted && !data ? undefined : (found ?? layer.version) };
}

/** Until the user says otherwise, the active layer is held against its neighbour, or else against its last version. */
export function useSides(layers: Layer[], active: Layer): Record<"checked" | "reference", ChosenSide> {
  const { checked, reference } = useComparison();
  const layerOf = (picked?: Picked) => layers.find(({ id }) => id === picked?.layerId);
  const [ownChecked, ownReference] = [layerOf(checked), layerOf(reference)];
  // The first layer is the earlier work, unless it was asked for.
  const usual = (active.id === layers[0]?.id && layers[1]) || active;
  // Picking a row makes its layer the active one, which must not change what is compared.
  useEffect(() => {
    if (!ownChecked) useComparison.setState({ checked: { layerId: usual.id } });
  }, [ownChecked, usual.id]);

  const layer = ownChecked ?? usual;
  const at = layers.findIndex(({ id }) => id === layer.id);
  const neighbour = layers[at - 1] ?? layers[at + 1];
  return {
    checked: useSide(layer, ownChecked && checked?.versionId),
    reference: useSide(
      ownReference ?? neighbour ?? layer,
      ownReference ? reference?.versionId : neighbour ? undefined : "previous",
    ),
  };
}
