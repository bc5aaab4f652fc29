import { queryOptions } from "@tanstack/react-query";
import type { KmlInfo } from "#core/contract/endpoints/project-map.ts";
import { formatSize } from "#core/contract/format-size.ts";
import type { Source } from "#core/formats/io.ts";
import { WGS84 } from "#core/geodesy/known-systems.ts";
import { Refusal } from "#core/geodesy/refusal.ts";
import { PointIndex } from "#core/survey/point-index.ts";
import { buildSpatialIndex } from "#core/survey/spatial-index.ts";
import { call } from "#src/api/client.ts";
import { fetchBytes } from "#src/api/download.ts";
import { i18n } from "#src/i18n/i18n.ts";
import { noteText } from "#src/i18n/notes.ts";
import { usePlace } from "./address.ts";
import { useList } from "./server-data.ts";

/** An overlay is read in the page. A larger file belongs in the project as a layer. */
const MOST_BYTES = 25 * 1024 * 1024;
const CHUNK_BYTES = 256 * 1024;

export function useChosenOverlays() {
  const projectId = usePlace("project");
  return useList("listKmlOverlays", projectId ? { query: { projectId, chosen: "true" } } : null);
}

function sourceOf(name: string, bytes: Uint8Array): Source {
  return {
    name,
    size: bytes.length,
    read: async (offset, length) => bytes.subarray(offset, offset + length),
    async *stream() {
      for (let at = 0; at < bytes.length; at += CHUNK_BYTES) {
        yield bytes.subarray(at, at + CHUNK_BYTES);
        await new Promise((resume) => setTimeout(resume));
      }
    },
  };
}

async function readOverlay({ name, size, versionId }: KmlInfo, signal: AbortSignal) {
  if (size > MOST_BYTES) throw new Error(i18n.t("projectMap.overlay.tooLarge", { limit: formatSize(MOST_BYTES) }));
  const { url } = await call(
    "getDownloadUrl",
    { body: { kind: "file-version", id: versionId } },
    { signal, quiet: true },
  );
  const [bytes, { read }] = await Promise.all([fetchBytes(url, signal), import("#core/formats/kml/read.ts")]);
  const { layers } = await read({ sources: [sourceOf(name, bytes)], settings: {} }).catch((error: unknown) => {
    throw error instanceof Refusal ? new Error(noteText(i18n.t, error)) : error;
  });
  const { table, hiddenGroups } = layers[0] ?? {};
  if (!table?.count) throw new Error(i18n.t("projectMap.overlay.empty"));
  const { bytes: tree, footprint } = buildSpatialIndex(table, WGS84);
  return { table, index: new PointIndex(tree), footprint, hiddenGroups };
}

export const overlayOptions = (file: KmlInfo) =>
  queryOptions({
    queryKey: ["kmlOverlay", file.versionId],
    queryFn: ({ signal }) => readOverlay(file, signal),
    structuralSharing: false,
    retryOnMount: false,
    gcTime: 5000,
  });

export const OVERLAY_COLOUR = "#5c7c99";
