import { MILLIMETRES_PER_PIXEL } from "#core/formats/vector/pens.ts";
import { childOf, childrenOf, type Element, numberOf, textIn } from "#core/formats/vector/xml.ts";
import type { Shape } from "#core/survey/features.ts";
import type { Look } from "#core/survey/look.ts";

/** Colours are `#rrggbbaa`. */
export interface Style {
  icon?: string;
  line?: string;
  width?: number;
  fill?: string;
  isFilled?: boolean;
  isOutlined?: boolean;
}

/** Google's stock icons have their colour in their name, so it is known without fetching them. */
const ICON_COLOURS: Record<string, string> = {
  red: "#e53935",
  grn: "#43a047",
  green: "#43a047",
  blu: "#1e63e9",
  blue: "#1e63e9",
  ylw: "#f2c200",
  yellow: "#f2c200",
  pink: "#ec5fa8",
  purple: "#8e44ad",
  ltblu: "#29b6f6",
  orange: "#fb8c00",
};
const STOCK_ICON = new RegExp(`/(?:pushpin|paddle|icons)/(${Object.keys(ICON_COLOURS).join("|")})[-.]`);
const LONGEST_CHAIN = 8;

/** KML has colours as aabbggrr. */
function colourIn(element: Element | undefined): string | undefined {
  const [, alpha, blue, green, red] =
    /^#?([\da-f]{2})?([\da-f]{2})([\da-f]{2})([\da-f]{2})$/.exec(textIn(element, "color").toLowerCase()) ?? [];
  return red && `#${red}${green}${blue}${alpha ?? "ff"}`;
}

export function flagIn(element: Element | undefined, name: string): boolean | undefined {
  const text = textIn(element, name);
  return text === "" ? undefined : text !== "0" && text !== "false";
}

export function styleOf(element: Element): Style {
  const [icon, line, area] = ["IconStyle", "LineStyle", "PolyStyle"].map((name) => childOf(element, name));
  const stock = ICON_COLOURS[STOCK_ICON.exec(textIn(childOf(icon, "Icon"), "href"))?.[1] ?? ""];
  const [tint, width] = [colourIn(icon), numberOf(textIn(line, "width"))];
  const style: Style = {
    // White leaves an icon as it is.
    icon: tint && !tint.startsWith("#ffffff") ? tint : stock,
    line: colourIn(line),
    width: width >= 0 && width < 1000 ? width : undefined,
    fill: colourIn(area),
    isFilled: flagIn(area, "fill"),
    isOutlined: flagIn(area, "outline"),
  };
  return Object.fromEntries(Object.entries(style).filter(([, value]) => value !== undefined));
}

/** What a placemark or a style map's pair says: a shared style, and one of its own laid over it. */
export interface StyleChoice {
  url: string;
  own?: Style;
}

export function choiceOf(element: Element | undefined): StyleChoice {
  const [map, style] = [childOf(element, "StyleMap"), childOf(element, "Style")];
  return map ? normalOf(map) : { url: textIn(element, "styleUrl"), own: style && styleOf(style) };
}

export function normalOf(map: Element): StyleChoice {
  const pairs = childrenOf(map, "Pair");
  return choiceOf(pairs.find((pair) => textIn(pair, "key") === "normal") ?? pairs[0]);
}

export function resolveStyle({ url, own }: StyleChoice, shared: Map<string, StyleChoice>, depth = 0): Style {
  const next = depth < LONGEST_CHAIN && shared.get(url.slice(url.indexOf("#") + 1));
  return { ...(next && resolveStyle(next, shared, depth + 1)), ...own };
}

export function lookOf({ icon, line, width, fill, isFilled, isOutlined }: Style, shape: Shape): Look {
  // White is meant for a dark globe, and would vanish on a pale map.
  const pen = (colour: string | undefined) =>
    colour && { colour: colour.startsWith("#ffffff") ? "ink" : colour.slice(0, 7) };
  if (shape === "point") return { ...pen(icon) };
  const weight = width ? { weight: Number((width * MILLIMETRES_PER_PIXEL).toFixed(2)) } : {};
  if (shape !== "area") return { ...pen(line), ...weight };
  const paint = isFilled === false || fill?.endsWith("00") ? "none" : fill;
  const hasNoOutline = isOutlined === false || width === 0 || line?.endsWith("00");
  return {
    ...pen(line ?? fill),
    ...weight,
    ...(paint && { fill: paint }),
    ...(hasNoOutline && paint && paint !== "none" && { unoutlined: true }),
  };
}
