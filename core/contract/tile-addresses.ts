/** `{a-c}` or `{0-7}` in a host's name. `{s}` is the usual way to write the first. */
const HOST_RANGE = /\{(?:s|([a-z])-([a-z])|(\d)-(\d))\}/;
const PLACEHOLDER = /\{([^{}]*)\}/g;
/** Nothing that could end a directive of the security policy, or stand for other hosts. */
const PLAIN_ORIGIN = /^https?:\/\/[a-z\d]([a-z\d.-]*[a-z\d])?(:\d+)?$/;

const ZOOMS = ["z", "zoom", "tilematrix"];
const COLUMNS = ["x", "tilecol"];
const ROWS = ["y", "-y", "tilerow"];

/** The address once for each of its hosts. */
export function mirrorsOf(address: string): string[] {
  const range = HOST_RANGE.exec(address);
  if (!range) return [address];
  const [first, last] = [(range[1] ?? range[3] ?? "a").charCodeAt(0), (range[2] ?? range[4] ?? "c").charCodeAt(0)];
  return Array.from({ length: last - first + 1 }, (_, i) => address.replace(range[0], String.fromCharCode(first + i)));
}

/** Empty for an address that a browser could not fetch, or that a security policy could not name. */
export function originsOf(address: string): string[] {
  const origins = mirrorsOf(address).map((mirror) => {
    const url = URL.canParse(mirror) ? new URL(mirror) : null;
    return url && /^https?:$/.test(url.protocol) && !url.username && !url.password ? url.origin : "";
  });
  return origins.every((origin) => PLAIN_ORIGIN.test(origin)) ? origins : [];
}

const placeholdersOf = (address: string) =>
  [...address.replace(HOST_RANGE, "").matchAll(PLACEHOLDER)].map(([, name]) => name!.toLowerCase());

export const needsKey = (address: string): boolean => placeholdersOf(address).includes("key");

export function isTemplate(address: string): boolean {
  const used = placeholdersOf(address);
  return [ZOOMS, COLUMNS, ROWS].every((names) => names.some((name) => used.includes(name)));
}

export function unknownPlaceholder(address: string): string | undefined {
  const known = isTemplate(address) ? [...ZOOMS, ...COLUMNS, ...ROWS, "key"] : ["key"];
  return placeholdersOf(address).find((name) => !known.includes(name));
}

export const withKey = (address: string, key: string): string =>
  address.replaceAll(/\{key\}/gi, encodeURIComponent(key));

/** Rows count from the north. */
export interface Tile {
  z: number;
  x: number;
  y: number;
}

/** `matrix` is a WMTS's own name for the zoom level. A tile always goes to the same host, where it may be cached. */
export function tileAddress(template: string, { z, x, y }: Tile, fromSouth = false, matrix = String(z)): string {
  const mirrors = mirrorsOf(template);
  return mirrors[(x + y) % mirrors.length]!.replaceAll(PLACEHOLDER, (_, written: string) => {
    const name = written.toLowerCase();
    if (ZOOMS.includes(name)) return encodeURIComponent(matrix);
    if (COLUMNS.includes(name)) return String(x);
    return String(fromSouth || name === "-y" ? 2 ** z - 1 - y : y);
  });
}
