import { Center, Stack, Text } from "@chakra-ui/react";
import { FileUp } from "lucide-react";
import { useEffect, useState } from "react";
import { useTranslation } from "react-i18next";
import { addFiles } from "#src/state/add-files.ts";
import { useDrawerPath } from "#src/state/address.ts";
import { folderTitle, useFolder } from "#src/state/folder.ts";
import { useProject } from "#src/state/project.ts";
import { useLacking } from "#src/state/space.ts";
import { showToast } from "#src/ui/toast.ts";
import { readDrop } from "./dropped.ts";

const carriesFiles = (event: DragEvent) => event.dataTransfer?.types.includes("Files") ?? false;

/** Files drop anywhere in the window. */
export function DropZone() {
  const { t } = useTranslation();
  const project = useProject().data;
  const folder = useFolder().data;
  const destination = useDrawerPath() === "/file" && folder ? folderTitle(t, folder) : project?.name;
  const lacking = useLacking("editor");
  const [over, setOver] = useState(false);

  useEffect(() => {
    // Entering a child comes before leaving its parent, so the window is left when the count returns to zero.
    let depth = 0;
    const listening = new AbortController();
    const on = (type: "dragenter" | "dragleave" | "dragover" | "drop", handle?: (event: DragEvent) => void) =>
      window.addEventListener(
        type,
        (event) => {
          if (!carriesFiles(event)) return;
          event.preventDefault();
          handle?.(event);
          setOver(depth > 0);
        },
        { signal: listening.signal },
      );
    on("dragenter", () => depth++);
    on("dragleave", () => (depth = Math.max(0, depth - 1)));
    on("dragover");
    on("drop", ({ dataTransfer, target }) => {
      depth = 0;
      if (lacking) return showToast({ type: "error", title: lacking });
      const onto = target instanceof Element ? target.closest<HTMLElement>("[data-folder]")?.dataset.folder : undefined;
      readDrop(dataTransfer!).then(
        (incoming) => addFiles(incoming, onto),
        () => showToast({ type: "error", title: t("uploads.unreadable") }),
      );
    });
    return () => listening.abort();
  }, [t, lacking]);

  return (
    over && (
      <Center
        position="fixed"
        inset="2"
        zIndex="overlay"
        pointerEvents="none"
        bg="accent.subtle/70"
        borderWidth="2px"
        borderStyle="dashed"
        borderColor="accent.solid"
        rounded="xl"
      >
        <Stack align="center" bg="bg.panel" px="8" py="6" rounded="lg" shadow="lg" color="accent.fg">
          <FileUp size={28} />
          <Text fontSize="15px" fontWeight="semibold" color="fg">
            {lacking ?? (destination ? t("uploads.dropInto", { name: destination }) : t("uploads.dropNew"))}
          </Text>
        </Stack>
      </Center>
    )
  );
}
