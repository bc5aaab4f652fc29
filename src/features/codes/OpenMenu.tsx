import { Menu } from "@chakra-ui/react";
import { Bookmark, ChevronDown, FileUp, Sparkles, Square } from "lucide-react";
import { useTranslation } from "react-i18next";
import { FOLDER_TYPES } from "#core/contract/folder-types.ts";
import { useRootId } from "#src/state/folder.ts";
import { useList } from "#src/state/server-data.ts";
import { ActionItem, PopupMenu } from "#src/ui/ActionMenu.tsx";
import { QuietButton } from "#src/ui/QuietButton.tsx";

export type Origin = File | { versionId: string } | "starter" | "empty";

export function OpenMenu({ onOpen, loading }: { onOpen: (origin: Origin) => void; loading: boolean }) {
  const { t } = useTranslation();
  const folderId = useRootId(FOLDER_TYPES.codeSet);
  // Any name with an extension: a search reaches into the subfolders.
  const saved = useList("listEntries", folderId ? { query: { folderId, search: "." } } : null).data ?? [];

  function chooseFile() {
    const input = Object.assign(document.createElement("input"), {
      type: "file",
      accept: ".csv,.txt,.tsv,.xlsx,.fxl,.json",
    });
    input.addEventListener("change", () => input.files?.[0] && onOpen(input.files[0]));
    input.click();
  }
  const trigger = (
    <QuietButton loading={loading}>
      {t("codes.open")} <ChevronDown />
    </QuietButton>
  );
  return (
    <PopupMenu trigger={trigger}>
      {saved.map(
        ({ id, name, version }) =>
          version && <ActionItem key={id} icon={Bookmark} label={name} run={() => onOpen({ versionId: version.id })} />,
      )}
      {saved.length > 0 && <Menu.Separator />}
      <ActionItem icon={FileUp} label={t("codes.import")} run={chooseFile} />
      <ActionItem icon={Sparkles} label={t("codes.starter")} run={() => onOpen("starter")} />
      <ActionItem icon={Square} label={t("codes.empty")} run={() => onOpen("empty")} />
    </PopupMenu>
  );
}
