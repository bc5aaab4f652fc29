import type { Bounds } from "#core/survey/features.ts";
import { TileError } from "./fetcher.ts";
import { HALF_WORLD, withRequest } from "./services.ts";

export interface WmtsLayer {
  template: string;
  /** The service's name for each zoom level that it has. */
  matrices: Map<number, string>;
  bounds?: Bounds;
}

/** The size of a pixel that the standard's scales assume, in metres. */
const STANDARD_PIXEL = 0.00028;

const children = (parent: Element | undefined, name: string) =>
  [...(parent?.children ?? [])].filter(({ localName }) => localName === name);
const textOf = (parent: Element | undefined, name: string) => children(parent, name)[0]?.textContent.trim() ?? "";
const numbersOf = (parent: Element | undefined, name: string) => textOf(parent, name).split(/\s+/).map(Number);

export const capabilitiesAddress = (address: string): string =>
  /\.xml$/i.test(new URL(address).pathname)
    ? address
    : withRequest(address, { SERVICE: "WMTS", REQUEST: "GetCapabilities", VERSION: "1.0.0" });

/** Only levels that coincide with the map's own: another origin or scale would draw the picture in the wrong place. */
function mercatorLevels(set: Element | undefined): Map<number, string> {
  const levels = new Map<number, string>();
  if (!/\b(3857|900913|3785|102100|102113)$/.test(textOf(set, "SupportedCRS"))) return levels;
  for (const matrix of children(set, "TileMatrix")) {
    const [width, height, scale] = ["TileWidth", "TileHeight", "ScaleDenominator"].map((name) =>
      Number(textOf(matrix, name)),
    );
    const zoom = Math.log2((2 * HALF_WORLD) / (scale! * STANDARD_PIXEL * width!));
    const atCorner = numbersOf(matrix, "TopLeftCorner").every((value) => Math.abs(Math.abs(value) - HALF_WORLD) < 1);
    if (atCorner && width === height && Math.abs(zoom - Math.round(zoom)) < 1e-4) {
      levels.set(Math.abs(Math.round(zoom)), textOf(matrix, "Identifier"));
    }
  }
  return levels;
}

function templateOf(address: string, layer: Element, set: string): string {
  const styles = children(layer, "Style");
  const style = textOf(styles.find((each) => each.getAttribute("isDefault") === "true") ?? styles[0], "Identifier");
  const dimensions = children(layer, "Dimension").map((each) => [textOf(each, "Identifier"), textOf(each, "Default")]);
  const isPicture = (format: string | null) => /png|jpe?g|webp/.test(format ?? "");
  const resource = children(layer, "ResourceURL")
    .find((each) => each.getAttribute("resourceType") === "tile" && isPicture(each.getAttribute("format")))
    ?.getAttribute("template");
  const { origin, pathname, search } = new URL(address);

  if (resource && /\.xml$/i.test(pathname)) {
    const values = [["Style", style], ["TileMatrixSet", set], ["Layer", textOf(layer, "Identifier")], ...dimensions];
    const filled = resource.replaceAll(
      /\{(\w+)\}/g,
      (whole, name: string) => values.find(([key]) => key!.toLowerCase() === name.toLowerCase())?.[1] ?? whole,
    );
    // The policy allows the host that was given. A service behind a proxy often names another.
    return filled.replace(/^https?:\/\/[^/]+/, origin) + (filled.includes("?") ? "" : search);
  }
  const formats = children(layer, "Format").map((each) => each.textContent.trim());
  return withRequest(address, {
    SERVICE: "WMTS",
    REQUEST: "GetTile",
    VERSION: "1.0.0",
    LAYER: textOf(layer, "Identifier"),
    STYLE: style,
    FORMAT: formats.find(isPicture) ?? formats[0] ?? "image/png",
    TILEMATRIXSET: set,
    TILEMATRIX: "{z}",
    TILEROW: "{y}",
    TILECOL: "{x}",
  }).replaceAll(/%7B([zxy])%7D/g, "{$1}");
}

/** Finds a layer, by its identifier or title, in the capabilities that `address` gave. */
export function readWmtsLayer(xml: string, address: string, name: string): WmtsLayer {
  const [contents] = children(new DOMParser().parseFromString(xml, "text/xml").documentElement, "Contents");
  if (!contents) throw new TileError("notService");
  const layers = children(contents, "Layer");
  const [layer] = ["Identifier", "Title"].flatMap((field) => layers.filter((each) => textOf(each, field) === name));
  if (!layer) {
    const names = layers.map((each) => textOf(each, "Identifier"));
    throw new TileError("noLayer", names.slice(0, 20).join(", ") + (names.length > 20 ? ", …" : ""));
  }

  const sets = children(layer, "TileMatrixSetLink").map((link) => textOf(link, "TileMatrixSet"));
  for (const id of sets) {
    const set = children(contents, "TileMatrixSet").find((each) => textOf(each, "Identifier") === id);
    const matrices = mercatorLevels(set);
    if (matrices.size === 0) continue;
    const [box] = children(layer, "WGS84BoundingBox");
    const bounds = [...numbersOf(box, "LowerCorner"), ...numbersOf(box, "UpperCorner")];
    const known = bounds.length === 4 && bounds[0]! < bounds[2]! && bounds[1]! < bounds[3]!;
    return { template: templateOf(address, layer, id), matrices, bounds: known ? (bounds as Bounds) : undefined };
  }
  throw new TileError("noMercator", sets.join(", "));
}
