import { Stack } from "@chakra-ui/react";
import { useMutation } from "@tanstack/react-query";
import { Bookmark, BookmarkPlus } from "lucide-react";
import { useTranslation } from "react-i18next";
import { FOLDER_TYPES } from "#core/contract/folder-types.ts";
import type { CoordinateSystem } from "#core/geodesy/system.ts";
import { formatDate } from "#src/i18n/format.ts";
import { useRootId } from "#src/state/folder.ts";
import { loadSystem, saveSystem } from "#src/state/saved-systems.ts";
import { useList } from "#src/state/server-data.ts";
import { useLacking } from "#src/state/space.ts";
import { Failure } from "#src/ui/Failure.tsx";
import { ListRow } from "#src/ui/ListRow.tsx";
import { QuietButton } from "#src/ui/QuietButton.tsx";
import { Empty, Loaded } from "#src/ui/states.tsx";

export function SavedSystems({
  current,
  onPick,
}: {
  current: CoordinateSystem | null;
  onPick: (system: CoordinateSystem) => void;
}) {
  const { t } = useTranslation();
  const folderId = useRootId(FOLDER_TYPES.coordinateSystem);
  // Any name with an extension: a search reaches into the subfolders.
  const saved = useList("listEntries", folderId ? { query: { folderId, search: "." } } : null);
  const load = useMutation({ mutationFn: loadSystem, onSuccess: onPick });
  const lacking = useLacking("editor");
  return (
    <Stack gap="3">
      {current && folderId && !lacking && (
        <QuietButton alignSelf="start" maxW="full" onClick={() => saveSystem(current, folderId)}>
          <BookmarkPlus />{" "}
          <span style={{ overflow: "hidden", textOverflow: "ellipsis" }}>
            {t("systems.save", { name: current.name })}
          </span>
        </QuietButton>
      )}
      <Failure error={load.error} />
      <Loaded query={saved}>
        {(entries) =>
          entries.length === 0 ? (
            <Empty icon={Bookmark} title={t("systems.noneSaved")} text={t("files.type.coordinateSystem.purpose")} />
          ) : (
            <ul>
              {entries.map(
                ({ id, name, version, remark, updatedAt }) =>
                  version && (
                    <ListRow
                      key={id}
                      mx="0"
                      icon={<Bookmark size={16} />}
                      title={name.replace(/\.json$/, "")}
                      detail={remark || formatDate(updatedAt)}
                      onOpen={() => load.mutate(version.id)}
                    />
                  ),
              )}
            </ul>
          )
        }
      </Loaded>
    </Stack>
  );
}
