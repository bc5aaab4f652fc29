import { Box, Separator } from "@chakra-ui/react";
import { Share2, Trash2 } from "lucide-react";
import { createElement } from "react";
import { useTranslation } from "react-i18next";
import { FOLDER_TYPES, keyOfFolderType } from "#core/contract/folder-types.ts";
import { go } from "#src/state/address.ts";
import { openFolder, TRASH } from "#src/state/folder.ts";
import { openDialog } from "#src/state/panels.ts";
import { useList } from "#src/state/server-data.ts";
import { useLacking, useSpace } from "#src/state/space.ts";
import { ListRow } from "#src/ui/ListRow.tsx";
import { Loaded } from "#src/ui/states.tsx";
import { TYPE_ICONS } from "./type-icons.ts";

/** The top of a space: a folder for each purpose. */
export function FolderTypes() {
  const { t } = useTranslation();
  const mayShare = !useLacking("editor");
  return (
    <Loaded query={useList("listFolderTypes", { query: { spaceId: useSpace().id } })}>
      {(roots) => (
        <Box as="ul" py="2">
          {roots.map(({ id, type, entryCount }) => (
            <ListRow
              key={id}
              icon={createElement(TYPE_ICONS[type], { size: 16 })}
              title={t(`files.type.${keyOfFolderType(type)}.name`)}
              detail={t("files.itemCount", { count: entryCount })}
              onOpen={() =>
                type === FOLDER_TYPES.project ? go({ drawer: "/folder" }) : openFolder({ id, projectId: null })
              }
            />
          ))}
          <Separator as="li" aria-hidden my="2" />
          {mayShare && (
            <ListRow
              icon={<Share2 size={16} />}
              title={t("files.links")}
              onOpen={() => openDialog({ kind: "shares" })}
            />
          )}
          <ListRow icon={<Trash2 size={16} />} title={t("files.trash")} onOpen={() => go({ folder: TRASH })} />
        </Box>
      )}
    </Loaded>
  );
}
