import { fitForFileName } from "#core/contract/file-name.ts";
import type { Language } from "#core/contract/languages.ts";
import type { RoadExportRequest } from "#core/contract/schemas/roads.ts";
import { translate } from "#core/contract/translator.ts";
import { formatById } from "#core/formats/registry.ts";
import { checkSystem } from "#core/geodesy/transform.ts";
import { ROAD_ENDING, roadNameOf } from "#core/survey/road/file-name.ts";
import { type FileVersion, findFileVersion } from "#server/files/public.ts";
import { contentOf, findVersion, versionOf } from "#server/layers/public.ts";
import { found } from "#server/platform/api-error.ts";
import type { Db } from "#server/platform/database/db.ts";
import type { Content } from "#server/platform/domain.ts";
import type { Platform } from "#server/platform/platform.ts";
import { findRoad } from "./roads.ts";

export async function versionOfRoad(db: Db, newest: FileVersion, versionId: string | undefined): Promise<FileVersion> {
  const version = versionId ? await findFileVersion(db, versionId) : newest;
  return found(version?.id === newest.id ? version : undefined);
}

async function surfaceOf(db: Db, versionId: string, spaceId: string) {
  const layer = await findVersion(db, versionId);
  const { version } = found(layer?.spaceId === spaceId ? layer : undefined);
  return { parts: (await contentOf(db, version)).parts, system: versionOf(version).placement?.system ?? null };
}

function fileNameOf(name: string, request: RoadExportRequest, language: Language): string {
  if (request.content === "road") return name + ROAD_ENDING;
  const extension = "format" in request ? formatById(request.format)!.extensions[0] : "csv";
  const title =
    request.content === "alignment" ? "" : ` - ${translate(language, `notes.road.file.${request.content}`)}`;
  const depth = "depth" in request && request.depth ? ` (-${request.depth})` : "";
  return `${fitForFileName(name)}${title}${depth}.${extension}`;
}

/** Nothing refers to the file, so it is collected a day later, long after its address has expired. */
export async function exportRoad(
  { db, tasks, addresses }: Platform,
  newest: FileVersion,
  request: RoadExportRequest,
  { language, userId }: { language: Language; userId: string },
) {
  const { sha256, size } = await versionOfRoad(db, newest, request.versionId);
  if ("system" in request && request.system) checkSystem(request.system);
  const surfaceId = request.content === "stakes" ? request.surfaceVersionId : undefined;
  const surface = surfaceId ? await surfaceOf(db, surfaceId, newest.spaceId) : undefined;
  const name = roadNameOf(newest.name);
  const { blob, ...outcome } = await tasks.runForRequest("writeRoad", {
    name,
    blob: { sha256, size },
    request,
    surface,
    language,
  });
  const fileName = fileNameOf(name, request, language);
  const { url } = addresses.sign({ kind: "road-export", id: JSON.stringify([newest.id, blob, fileName]), userId });
  return { ...outcome, url, fileName };
}

export async function findRoadExport(db: Db, claimed: string): Promise<Content | undefined> {
  const [id, blob, fileName] = JSON.parse(claimed);
  const road = await findRoad(db, id);
  return road && { spaceId: road.spaceId, blob, fileName };
}
