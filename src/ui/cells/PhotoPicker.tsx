import { Box, Button, Stack } from "@chakra-ui/react";
import { useMutation } from "@tanstack/react-query";
import { Image, Upload } from "lucide-react";
import { useEffect, useState } from "react";
import { useTranslation } from "react-i18next";
import { previewKindOf } from "#core/contract/previews.ts";
import { cellOfFile, uploadPhoto } from "#src/state/photos.ts";
import { useList } from "#src/state/server-data.ts";
import { Failure } from "#src/ui/Failure.tsx";
import { ListRow } from "#src/ui/ListRow.tsx";
import { Message } from "#src/ui/notes.tsx";
import { SearchInput } from "#src/ui/SearchInput.tsx";
import { Loaded } from "#src/ui/states.tsx";
import { useSettled } from "#src/ui/use-settled.ts";

const MOST_LISTED = 100;

/** Gives the cell for a picture that is uploaded, or chosen from the project's files. */
export function PhotoPicker({ projectId, onPick }: { projectId: string; onPick: (cell: string) => void }) {
  const { t } = useTranslation();
  const [search, setSearch] = useState("");
  // Any name with an extension: a search reaches into the subfolders.
  const query = {
    folderId: projectId,
    search: useSettled(search.trim()) || ".",
    sort: "updatedAt",
    order: "descending",
  } as const;
  const entries = useList("listEntries", { query });
  const pick = useMutation({ mutationFn: (find: () => Promise<string>) => find() });
  const { data: cell, reset } = pick;
  // From a render, so that the cell is written into the feature as it is after a long upload.
  useEffect(() => {
    if (!cell) return;
    reset();
    onPick(cell);
  }, [cell, reset, onPick]);

  function chooseFile() {
    const input = Object.assign(document.createElement("input"), { type: "file", accept: "image/*" });
    input.addEventListener("change", () => pick.mutate(() => uploadPhoto(projectId, input.files![0]!)));
    input.click();
  }
  return (
    <Stack gap="2" minH="0">
      <Button loading={pick.isPending} onClick={chooseFile}>
        <Upload /> {t("table.photo.upload")}
      </Button>
      <Failure error={pick.error} />
      <SearchInput label={t("table.photo.search")} value={search} onChange={setSearch} />
      <Box as="ul" flex="1" minH="0" maxH="min(400px, 45dvh)" overflowY="auto">
        <Loaded query={entries}>
          {(all) => {
            const pictures = all.filter(({ name, version }) => version && previewKindOf(name) === "image");
            if (pictures.length === 0) return <Message tone="info">{t("table.photo.none")}</Message>;
            return (
              <>
                {pictures.slice(0, MOST_LISTED).map((file) => (
                  <ListRow
                    key={file.id}
                    mx="0"
                    icon={<Image size={16} />}
                    title={file.name}
                    detail={file.parentName}
                    onOpen={() => pick.mutate(() => cellOfFile(file))}
                  />
                ))}
                {pictures.length > MOST_LISTED && (
                  <Message tone="info">{t("table.more", { count: pictures.length - MOST_LISTED })}</Message>
                )}
              </>
            );
          }}
        </Loaded>
      </Box>
    </Stack>
  );
}
