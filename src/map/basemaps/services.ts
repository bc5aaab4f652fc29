import type { Tile } from "#core/contract/tile-addresses.ts";

/** Half the width of Web Mercator's square, in its metres. */
export const HALF_WORLD = Math.PI * 6_378_137;
export const TILE_PIXELS = 256;

/** The names of an OGC request ignore case, and a pasted address may carry another request's. */
export function withRequest(address: string, parameters: Record<string, string>): string {
  const url = new URL(address);
  const kept = [...url.searchParams].filter(([name]) => !(name.toUpperCase() in parameters));
  url.search = new URLSearchParams([...kept, ...Object.entries(parameters)]).toString();
  return url.href;
}

/** A version, a format and styles that the address gives are kept. */
export function wmsAddress(address: string, layers: string, { z, x, y }: Tile): string {
  const given = new Map([...new URL(address).searchParams].map(([name, value]) => [name.toUpperCase(), value]));
  const version = given.get("VERSION") ?? "1.1.1";
  const side = (2 * HALF_WORLD) / 2 ** z;
  const [west, north] = [x * side - HALF_WORLD, HALF_WORLD - y * side];
  return withRequest(address, {
    SERVICE: "WMS",
    REQUEST: "GetMap",
    VERSION: version,
    LAYERS: layers,
    STYLES: given.get("STYLES") ?? "",
    FORMAT: given.get("FORMAT")?.startsWith("image/") ? given.get("FORMAT")! : "image/png",
    TRANSPARENT: given.get("TRANSPARENT") ?? "TRUE",
    [version.startsWith("1.3") ? "CRS" : "SRS"]: "EPSG:3857",
    WIDTH: String(TILE_PIXELS),
    HEIGHT: String(TILE_PIXELS),
    BBOX: [west, north - side, west + side, north].join(),
  });
}
