import { queryOptions } from "@tanstack/react-query";
import QuickLRU from "quick-lru";
import type { LayerVersion } from "#core/contract/schemas/layers.ts";
import { type CloudPoints, decodePoints } from "#core/survey/bulk/cloud.ts";
import {
  type CloudManifest,
  type Manifest,
  type Pack,
  parseManifest,
  type RasterManifest,
  type Span,
} from "#core/survey/bulk/manifest.ts";
import { decodeHeights } from "#core/survey/bulk/raster.ts";
import { fetchBytes, fetchSpan } from "#src/api/download.ts";
import { loadContent } from "./layer-contents.ts";

/** Well within an address's life. */
const ADDRESS_MS = 10 * 60_000;
/** Of nodes or tiles, each of about a megabyte. Up to twice as many are held. */
const PIECES_KEPT = 100;

export const partUrlOf = async (version: LayerVersion, name: string): Promise<string | undefined> =>
  (await loadContent(version, { fresh: true })).partUrls?.[name];

/** A cloud, a raster or a model on the server. What has been read of it is kept for a while. */
export class OpenPack<Kind extends Manifest = Manifest> implements Pack<Kind> {
  private readonly pieces = new QuickLRU<string, Promise<unknown>>({ maxSize: PIECES_KEPT });

  constructor(
    readonly manifest: Kind,
    private readonly version: LayerVersion,
    private address: { url: string; at: number },
  ) {}

  is<Wanted extends Manifest["kind"]>(kind: Wanted): this is OpenPack<Extract<Manifest, { kind: Wanted }>> {
    return this.manifest.kind === kind;
  }

  readonly read = async (span: Span): Promise<Uint8Array<ArrayBuffer>> => {
    if (Date.now() - this.address.at > ADDRESS_MS)
      this.address = { url: (await partUrlOf(this.version, "data"))!, at: Date.now() };
    return fetchSpan(this.address.url, span);
  };

  /** A failure is not kept, so the next view asks again. */
  kept<Piece>(key: string, make: () => Promise<Piece>): Promise<Piece> {
    if (!this.pieces.has(key)) {
      const making = make();
      this.pieces.set(key, making);
      making.catch(() => this.pieces.delete(key));
    }
    return this.pieces.get(key) as Promise<Piece>;
  }
}

export const packOptions = (version: LayerVersion) =>
  queryOptions({
    queryKey: ["pack", version.id],
    structuralSharing: false,
    gcTime: 5000,
    async queryFn({ signal }): Promise<OpenPack> {
      const { manifest, data } = (await loadContent(version, { fresh: true })).partUrls!;
      return new OpenPack(parseManifest(await fetchBytes(manifest!, signal)), version, { url: data!, at: Date.now() });
    },
  });

export async function pointsOf(
  pack: OpenPack<CloudManifest>,
  node: number,
  hidden: readonly number[],
): Promise<CloudPoints> {
  const bytes = await pack.kept(`node ${node}`, () => pack.read(pack.manifest.nodes[node]!.span));
  return decodePoints(pack.manifest, bytes, (own) => !hidden.includes(own));
}

export function heightTileOf(pack: OpenPack<RasterManifest>, level: number, nth: number): Promise<Float32Array | null> {
  const span = pack.manifest.levels[level]!.tiles[nth];
  return span
    ? pack.kept(`heights ${level} ${nth}`, async () => decodeHeights(await pack.read(span), pack.manifest.tile))
    : Promise.resolve(null);
}
