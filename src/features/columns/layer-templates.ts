import { FOLDER_TYPES } from "#core/contract/folder-types.ts";
import { type LayerTemplate, readTemplate, writeTemplate } from "#core/contract/schemas/layer-templates.ts";
import { call } from "#src/api/client.ts";
import { fetchText } from "#src/api/download.ts";
import { formatSize } from "#src/i18n/format.ts";
import { i18n } from "#src/i18n/i18n.ts";
import type { TemplateFile } from "#src/state/panels.ts";
import { useList } from "#src/state/server-data.ts";
import { useSpaces } from "#src/state/space.ts";
import { uploads } from "#src/state/uploads.ts";

const MOST_BYTES = 4 * 2 ** 20;

export const fileNameOf = (name: string): string =>
  `${name
    .trim()
    .replaceAll(/\s*[/\\]\s*/g, " - ")
    .slice(0, 200)}.json`;

/** The user's own folder of templates and its files, whichever space is open: a group has no such folder. */
export function useTemplates() {
  const roots = useList("listFolderTypes", { query: { spaceId: useSpaces()[0]!.id } }).data;
  const folderId = roots?.find(({ type }) => type === FOLDER_TYPES.layerTemplate)?.id;
  // Any name with an extension: a search reaches into the subfolders.
  const entries = useList("listEntries", folderId ? { query: { folderId, search: "." } } : null).data ?? [];
  const files = entries.flatMap(({ name, parentId, version }) => (version ? { name, parentId, version } : []));
  return { folderId, files };
}

/** A template is a file, so it has versions and can be shared like any other. */
export function saveTemplate(template: LayerTemplate, folderId: string): Promise<unknown> {
  return uploads.store(new File([writeTemplate(template)], fileNameOf(template.name)), folderId);
}

export async function loadTemplate({ name, version: { id, size } }: TemplateFile): Promise<LayerTemplate> {
  if (size > MOST_BYTES) throw new Error(i18n.t("columns.template.tooLarge", { name, limit: formatSize(MOST_BYTES) }));
  const { url } = await call("getDownloadUrl", { body: { kind: "preview", id } }, { quiet: true });
  const read = readTemplate(await fetchText(url, MOST_BYTES));
  if ("fault" in read) throw new Error(i18n.t(`columns.template.${read.fault}`, { name, place: read.place }));
  return read;
}
