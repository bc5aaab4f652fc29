import type { FeatureFields } from "#core/contract/schemas/engineering.ts";
import { EXACT, type Feature, type Vertex } from "#core/survey/features.ts";

/** A number that a script gives is exported with every digit. */
const vertexOf = (given: Omit<Vertex, "height"> & { height?: number | null }): Vertex => ({
  height: null,
  decimals: [EXACT, EXACT, EXACT],
  ...given,
});

export function withFields(feature: Feature, { attributes, vertices, ...rest }: FeatureFields): Feature {
  return {
    ...feature,
    ...rest,
    // An arc that is given other vertices need no longer be one.
    shape: vertices && feature.shape === "arc" ? "line" : feature.shape,
    attributes: { ...feature.attributes, ...attributes },
    vertices: vertices?.map(vertexOf) ?? feature.vertices,
  };
}
