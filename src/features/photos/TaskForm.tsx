import { Stack } from "@chakra-ui/react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import type { Layer } from "#core/contract/schemas/layers.ts";
import type { PhotoSources } from "#core/contract/schemas/photos.ts";
import type { CoordinateSystem } from "#core/geodesy/system.ts";
import { useSystemContext } from "#src/map/use-system-context.ts";
import { useProject } from "#src/state/project.ts";
import { CheckField, SelectField, TextField } from "#src/ui/fields.tsx";
import { Run } from "#src/ui/Run.tsx";
import { SystemField } from "#src/ui/systems/SystemField.tsx";

/** The best first. */
const KINDS = ["opensfm", "colmap", "table", "mrk", "zip"];
const UNCHOSEN = "unchosen";

interface Props {
  sources: PhotoSources;
  /** It gets a new version. */
  task?: Layer;
  /** Whether a folder of photos is asked for. */
  needsPhotos: boolean;
  /** The name of the file that the task's poses were imported from. */
  origin?: string;
  onDone: (layerId: string) => void;
}

export function TaskForm({ sources: { folders, poseFiles }, task, needsPhotos, origin, onDone }: Props) {
  const { t } = useTranslation();
  const [project, context] = [useProject().data!, useSystemContext()];
  const [[folderId, setFolder], [fileId, setFile], [typed, setName]] = [
    useState(""),
    useState<string>(),
    useState<string>(),
  ];
  const folder = needsPhotos ? (folders.find(({ id }) => id === folderId) ?? folders[0]) : undefined;
  // A program writes its poses beside the photos, or in or beside the folder above them.
  const above = folder?.path.replace(/[^/]*$/, "");
  const [beside] = poseFiles
    .filter(
      (file) =>
        file.kind !== "zip" &&
        (file.folderId === folder?.id ||
          (file.path.startsWith(above ?? "") && /(?:^|\/)images$/i.test(folder?.path ?? ""))),
    )
    .sort((a, b) => KINDS.indexOf(a.kind) - KINDS.indexOf(b.kind));
  const file =
    fileId === undefined
      ? (poseFiles.find(({ path }) => path.split("/").at(-1) === origin) ?? beside)
      : poseFiles.find(({ id }) => id === fileId);
  const [system, setSystem] = useState<CoordinateSystem | null>();
  const name =
    task?.name ??
    typed ??
    (folder?.path
      .replace(/\/images$/i, "")
      .split("/")
      .at(-1) ||
      t("photos.named"));
  // Nothing is offered in place of the poses that a task has.
  const isUnchosen = !needsPhotos && fileId === undefined;
  const takesSystem = file?.kind === "table" || file?.kind === "colmap";
  const body = {
    projectId: project.id,
    name,
    folderId: folder?.id,
    taskId: task?.id,
    poseFileId: file?.id,
    system: takesSystem ? system : undefined,
  };
  return (
    <Stack gap="3">
      {folder && (
        <SelectField
          label={t("photos.folder")}
          value={folder.id}
          options={folders.map(({ id, path, photos }) => [id, `${path || project.name} (${photos})`])}
          onChange={(id) => (setFolder(id), setFile(undefined))}
        />
      )}
      <SelectField
        label={t("photos.posesFrom")}
        value={isUnchosen ? UNCHOSEN : (file?.id ?? "")}
        options={[
          ...(isUnchosen ? [[UNCHOSEN, t("photos.choosePoses")] as const] : []),
          ["", t("photos.source.exif")],
          ...poseFiles.map(({ id, path }) => [id, path] as const),
        ]}
        help={poseFiles.length === 0 ? t("photos.posesHelp") : undefined}
        onChange={setFile}
      />
      {takesSystem && (
        <CheckField
          label={t("photos.otherSystem")}
          checked={system !== undefined}
          onChange={(isOn) => setSystem(isOn ? project.system : undefined)}
        />
      )}
      {takesSystem && system !== undefined && (
        <SystemField {...context} value={system} onChange={setSystem} noneLabel={t("layers.notPlacedOption")} />
      )}
      {!task && <TextField label={t("common.name")} value={name} maxLength={240} onChange={setName} />}
      <Run
        endpoint="importPhotos"
        isQuiet={task !== undefined}
        label={t(task ? "photos.apply" : "photos.make")}
        request={!isUnchosen && name.trim() && (folder || !needsPhotos) ? () => body : null}
        onDone={onDone}
      />
    </Stack>
  );
}
