import { LAYER_COLOURS } from "#core/contract/layer-colours.ts";
import type { LayerStyle } from "#core/contract/schemas/layers.ts";

/** The first colour that the project's layers use least. */
export function nextStyle(others: LayerStyle[]): LayerStyle {
  const uses = LAYER_COLOURS.map((colour) => others.filter((other) => other.colour === colour).length);
  return { visible: true, colour: LAYER_COLOURS[uses.indexOf(Math.min(...uses))]!, labels: ["name"] };
}
