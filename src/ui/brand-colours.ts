import { contrast, luminance, mix } from "#core/survey/style/colours.ts";

/** WCAG 2 AA: 1.4.3 for text, and 1.4.11 for the shape of a control. */
const [TEXT, SHAPE] = [4.5, 3];
const [BLACK, WHITE] = ["#000000", "#ffffff"];

/** The first colour on the way that will do. */
function moved(from: string, to: string, willDo: (colour: string) => boolean): string {
  for (let percent = 0; percent < 100; percent++) {
    const colour = mix(from, to, percent / 100);
    if (willDo(colour)) return colour;
  }
  return to;
}

/** The theme's own colours in one mode. */
export interface Ground {
  panel: string;
  /** Every background that an accent may lie on. */
  backgrounds: string[];
  /** The faintest text that lies on an accent's tints. */
  text: string;
}

/** A brand's colour as a palette. It is darkened or lightened only as far as contrast demands. */
export function accentOn({ panel, backgrounds, text }: Ground, colour: string) {
  const away = luminance(panel) > 0.5 ? BLACK : WHITE;
  const standsOut = (ratio: number, from: string[]) => (each: string) =>
    from.every((one) => contrast(each, one) >= ratio);
  const tint = (strength: number) => moved(mix(panel, colour, strength), panel, standsOut(TEXT, [text]));
  // A button under the pointer lets a tenth of the background through.
  const labelOn = (fill: string) =>
    [WHITE, BLACK].find(standsOut(TEXT, [fill, ...backgrounds.map((background) => mix(fill, background, 0.1))]));

  const [subtle, muted, emphasized] = [tint(0.1), tint(0.2), tint(0.33)];
  const solid = moved(colour, away, (fill) => standsOut(SHAPE, [panel])(fill) && labelOn(fill) !== undefined);
  const fg = moved(colour, away, standsOut(TEXT, [...backgrounds, subtle, muted, emphasized]));
  const focusRing = moved(colour, away, standsOut(SHAPE, backgrounds));
  return { solid, contrast: labelOn(solid)!, fg, subtle, muted, emphasized, border: mix(panel, solid, 0.4), focusRing };
}
