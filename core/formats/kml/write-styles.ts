import { colourOf, fillOf, PIXELS_PER_MILLIMETRE } from "#core/formats/export/look-fields.ts";
import type { Look } from "#core/survey/look.ts";

/** Of an area whose look has no fill: a viewer's own is opaque white. */
const USUAL_OPACITY = 0.25;
const USUAL_WIDTH = 2;

/** KML has colours as aabbggrr. */
function colourTag(colour: string | undefined, opacity = 1): string {
  const [, red, green, blue] = /^#([\da-f]{2})([\da-f]{2})([\da-f]{2})$/i.exec(colour ?? "") ?? [];
  const alpha = Math.round(255 * opacity)
    .toString(16)
    .padStart(2, "0");
  return red ? `<color>${alpha}${blue}${green}${red}</color>` : "";
}

/** What goes within a `Style`. A text is a placemark with its label and no icon. */
export function styleOf(look: Look, layerColour: string | undefined, use: "point" | "text" | "line" | "area"): string {
  // Black is lost on aerial photographs, so CAD's ink takes the viewer's own white.
  const colour = look.colour === "ink" ? undefined : (colourOf(look) ?? layerColour);
  const tag = colourTag(colour);
  if (use === "point") return tag && `<IconStyle>${tag}</IconStyle>`;
  if (use === "text") return `<IconStyle><scale>0</scale></IconStyle><LabelStyle>${tag}</LabelStyle>`;
  const width = look.weight ? Number((look.weight * PIXELS_PER_MILLIMETRE).toFixed(2)) : USUAL_WIDTH;
  const line = `<LineStyle>${tag}<width>${width}</width></LineStyle>`;
  if (use === "line") return line;
  const fill = fillOf({ ...look, colour }, "#ffffff") ?? { colour: colour ?? "#ffffff", opacity: USUAL_OPACITY };
  const switches = (look.fill === "none" ? "<fill>0</fill>" : "") + (look.unoutlined ? "<outline>0</outline>" : "");
  return `${line}<PolyStyle>${colourTag(fill.colour, fill.opacity)}${switches}</PolyStyle>`;
}
