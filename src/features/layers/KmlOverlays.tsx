import { Spinner, Text } from "@chakra-ui/react";
import { useQuery } from "@tanstack/react-query";
import { Globe, Plus, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import type { KmlInfo } from "#core/contract/endpoints/project-map.ts";
import type { Project } from "#core/contract/schemas/files.ts";
import { formatSize } from "#src/i18n/format.ts";
import { overlayOptions, useChosenOverlays } from "#src/state/kml-overlays.ts";
import { useReadOnly } from "#src/state/project.ts";
import { useList, useWrite } from "#src/state/server-data.ts";
import { countText } from "#src/ui/feature-count.ts";
import { ListRow } from "#src/ui/ListRow.tsx";
import { Loaded } from "#src/ui/states.tsx";
import { ToolButton } from "#src/ui/ToolButton.tsx";
import { Branch, ChoiceDialog, Choices, useEarth } from "./branch.tsx";

function Overlay({ file, children }: { file: KmlInfo; children: ReactNode }) {
  const { t } = useTranslation();
  const { data, error } = useQuery(overlayOptions(file));
  const { unseen, zoom } = useEarth();
  const trouble = error && (
    <Text color="fg.warning" whiteSpace="normal">
      {error.message}
    </Text>
  );
  return (
    <ListRow
      icon={data || error ? <Globe size={16} /> : <Spinner boxSize="3" />}
      title={file.name}
      detail={trouble ?? unseen ?? (data && countText(t, data.table.count, false))}
      onOpen={() => zoom(data?.footprint)}
    >
      {children}
    </ListRow>
  );
}

export function KmlOverlays({ project: { id: projectId } }: { project: Project }) {
  const { t } = useTranslation();
  const [choosing, setChoosing] = useState(false);
  const chosen = useChosenOverlays().data ?? [];
  const all = useList("listKmlOverlays", choosing ? { query: { projectId } } : null);
  const readOnly = useReadOnly();
  const write = useWrite("chooseKmlOverlay", ["project"]);
  const choose = (fileId: string, on: boolean) => write.mutate({ body: { projectId, fileId, chosen: on } });
  const asked = write.isPending ? write.variables.body : null;
  const add = (
    <ToolButton
      icon={Plus}
      label={t("projectMap.overlay.add")}
      disabledReason={readOnly}
      onClick={() => setChoosing(true)}
    />
  );
  return (
    <Branch title={t("projectMap.overlay.title")} action={add}>
      {chosen.toReversed().map((file) => (
        <Overlay key={file.id} file={file}>
          <ToolButton
            icon={X}
            label={t("projectMap.remove", { name: file.name })}
            disabledReason={readOnly}
            onClick={() => choose(file.id, false)}
          />
        </Overlay>
      ))}
      {choosing && (
        <ChoiceDialog title={t("projectMap.overlay.add")} onClose={() => setChoosing(false)}>
          <Loaded query={all}>
            {(files) => (
              <Choices
                choices={files.map(({ id, name, size, chosen: saved }) => ({
                  id,
                  label: `${name} · ${formatSize(size)}`,
                  chosen: asked?.fileId === id ? asked.chosen! : saved,
                }))}
                empty={t("projectMap.overlay.none")}
                onChange={choose}
              />
            )}
          </Loaded>
        </ChoiceDialog>
      )}
    </Branch>
  );
}
