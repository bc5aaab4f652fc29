import { TRUE_COLOUR } from "./model.ts";

const FIRST = ["#ff0000", "#ffff00", "#00ff00", "#00ffff", "#0000ff", "#ff00ff", "ink", "#808080", "#c0c0c0"];
const GREYS = ["#333333", "#5b5b5b", "#848484", "#adadad", "#d6d6d6", "ink"];
const BRIGHTNESS = [255, 165.75, 127.5, 76.5, 38.25];

/** A colour of the model as a look has it. White and black would each vanish in one theme, so they are ink. */
export function colourText(colour: number): string {
  if (colour >= TRUE_COLOUR) {
    const rgb = colour & 0xffffff;
    return rgb === 0 || rgb === 0xffffff ? "ink" : `#${rgb.toString(16).padStart(6, "0")}`;
  }
  if (colour < 10 || colour >= 250) return FIRST[colour - 1] ?? GREYS[colour - 250] ?? "ink";

  // Indexes 10 to 249 are 24 hues, each in five brightnesses, full and pale by turns.
  const hue = (Math.floor(colour / 10) - 1) / 4;
  const brightness = BRIGHTNESS[Math.floor((colour % 10) / 2)]!;
  const saturation = colour % 2 === 0 ? 1 : 0.5;
  const channel = (offset: number) => {
    const sector = (offset + hue) % 6;
    const level = brightness * (1 - saturation * Math.max(0, Math.min(sector, 4 - sector, 1)));
    return Math.floor(level).toString(16).padStart(2, "0");
  };
  return `#${channel(5)}${channel(3)}${channel(1)}`;
}
