import { Link } from "@chakra-ui/react";
import type { Layer } from "#core/contract/schemas/layers.ts";
import { showLayerDetails } from "#src/state/panels.ts";

export function LayerLink({ layer: { id, name } }: { layer: Layer }) {
  return (
    <Link asChild textAlign="end">
      <button type="button" onClick={() => showLayerDetails(id)}>
        {name}
      </button>
    </Link>
  );
}
