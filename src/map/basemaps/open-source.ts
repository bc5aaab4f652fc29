import { PMTiles, TileType } from "pmtiles";
import type { BasemapSource } from "#core/contract/schemas/basemaps.ts";
import { isTemplate, mirrorsOf, type Tile, tileAddress, withKey } from "#core/contract/tile-addresses.ts";
import type { Bounds } from "#core/survey/features.ts";
import { type Fetcher, TileError, wordsOf } from "./fetcher.ts";
import { type PictureOf, withoutDisplacement } from "./gcj02.ts";
import { wmsAddress } from "./services.ts";
import { capabilitiesAddress, readWmtsLayer } from "./wmts.ts";

/** One layer of tiles, whatever kind of service it comes from. */
export interface TileSet {
  /** Null where there is no tile. */
  load: (tile: Tile, signal?: AbortSignal) => Promise<ArrayBuffer | ImageBitmap | null>;
  minZoom: number;
  maxZoom: number;
  bounds?: Bounds;
  /** Given for vector tiles. */
  vectorLayers?: string[];
}

type RawSet = Partial<Omit<TileSet, "load">> & {
  load: (tile: Tile, signal?: AbortSignal) => Promise<ArrayBuffer | null>;
};

async function openArchive(url: string, fetcher: Fetcher): Promise<RawSet> {
  const archive = new PMTiles({
    getKey: () => url,
    async getBytes(offset, length, signal) {
      const data = await fetcher.get(url, signal, `bytes=${offset}-${offset + length - 1}`);
      if (!data) throw new TileError("refused", "404");
      return { data };
    },
  });
  const header = await archive.getHeader().catch((error: unknown) => {
    throw error instanceof TileError ? error : new TileError("notArchive");
  });
  const metadata =
    header.tileType === TileType.Mvt && ((await archive.getMetadata()) as { vector_layers?: { id: string }[] });
  return {
    load: async ({ z, x, y }, signal) => (await archive.getZxy(z, x, y, signal))?.data ?? null,
    minZoom: header.minZoom,
    maxZoom: header.maxZoom,
    bounds: [header.minLon, header.minLat, header.maxLon, header.maxLat],
    vectorLayers: metadata ? (metadata.vector_layers ?? []).map(({ id }) => id) : undefined,
  };
}

async function openWmts(url: string, layer: string, fetcher: Fetcher): Promise<RawSet> {
  const capabilities = await fetcher.get(capabilitiesAddress(url));
  if (!capabilities) throw new TileError("refused", "404");
  const { template, matrices, bounds } = readWmtsLayer(new TextDecoder().decode(capabilities), url, layer);
  return {
    load: async (tile, signal) =>
      matrices.has(tile.z) ? fetcher.get(tileAddress(template, tile, false, matrices.get(tile.z)), signal) : null,
    minZoom: Math.min(...matrices.keys()),
    maxZoom: Math.max(...matrices.keys()),
    bounds,
  };
}

async function openRaw({ kind, url: written, key, layer }: BasemapSource, fetcher: Fetcher): Promise<RawSet> {
  const url = withKey(written, key);
  const first = mirrorsOf(url)[0]!;
  if (kind === "pmtiles") return openArchive(first, fetcher);
  if (kind === "wms") return { load: (tile, signal) => fetcher.get(wmsAddress(first, layer, tile), signal) };
  if (!isTemplate(url)) return openWmts(first, layer, fetcher);
  return { load: (tile, signal) => fetcher.get(tileAddress(url, tile, kind === "tms"), signal) };
}

async function openSet(source: BasemapSource, fetcher: Fetcher): Promise<TileSet> {
  const raw = await openRaw(source, fetcher);
  const maxZoom = Math.min(source.maxZoom, raw.maxZoom ?? Infinity);
  const set = { ...raw, maxZoom, minZoom: Math.min(maxZoom, Math.max(source.minZoom, raw.minZoom ?? 0)) };
  if (raw.vectorLayers && source.gcj02) throw new TileError("vectorShift");
  if (raw.vectorLayers) return set;

  // Services answer a wrong layer or key with a success and a text.
  const pictureOf: PictureOf = async (tile, signal) => {
    const bytes = await raw.load(tile, signal);
    if (!bytes?.byteLength) return null;
    return createImageBitmap(new Blob([bytes])).catch(() => {
      throw new TileError("notPicture", wordsOf(bytes));
    });
  };
  // Stated bounds are displaced too, and would cut an edge off.
  return source.gcj02
    ? { ...set, bounds: undefined, load: withoutDisplacement(pictureOf) }
    : { ...set, load: pictureOf };
}

/** The map, and then its labels if it has any. */
export function openSource(source: BasemapSource, fetcher: Fetcher): Promise<TileSet[]> {
  const labels: BasemapSource = { ...source, url: source.labelsUrl, kind: source.kind === "tms" ? "tms" : "xyz" };
  return Promise.all((source.labelsUrl ? [source, labels] : [source]).map((each) => openSet(each, fetcher)));
}
