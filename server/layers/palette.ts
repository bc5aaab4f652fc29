import type { LayerStyle } from "#core/contract/schemas/layers.ts";

/** Each stands out on the light map and on the dark one, and neighbours differ most. */
const PALETTE = ["#e8590c", "#1c7ed6", "#2f9e44", "#ae3ec9", "#e03131", "#0c9aad", "#b8860b", "#e64997", "#7950f2"];

/** The first colour that the project's layers use least. */
export function nextStyle(others: LayerStyle[]): LayerStyle {
  const uses = PALETTE.map((colour) => others.filter((other) => other.colour === colour).length);
  return { visible: true, colour: PALETTE[uses.indexOf(Math.min(...uses))]!, labels: ["name"] };
}
