import { Box, Flex } from "@chakra-ui/react";
import { ChevronRight } from "lucide-react";
import { Fragment } from "react";
import { useTranslation } from "react-i18next";
import { Link } from "wouter";
import type { FolderInfo, TreeFolder } from "#core/contract/schemas/folders.ts";
import { addressOfFolder, folderTitle, isProjectsRoot } from "#src/state/folder.ts";
import { useDropTarget } from "./moving.ts";

function Step({ folder, last }: { folder: TreeFolder; last: boolean }) {
  const { t } = useTranslation();
  const target = useDropTarget(last || isProjectsRoot(folder) ? null : folder.id);
  return (
    <Box
      asChild
      px="1"
      py="0.5"
      rounded="sm"
      maxW="full"
      truncate
      color={last ? "fg" : "fg.muted"}
      fontWeight={last ? "medium" : "normal"}
      _hover={{ bg: "bg.muted" }}
      {...target}
    >
      <Link href={addressOfFolder(folder)} aria-current={last ? "location" : undefined} draggable={false}>
        {folderTitle(t, folder)}
      </Link>
    </Box>
  );
}

/** Entries can be dragged up onto any of its steps. */
export function FolderPath({ folder: { path } }: { folder: FolderInfo }) {
  const { t } = useTranslation();
  return (
    <Flex
      role="group"
      aria-label={t("files.path")}
      align="center"
      wrap="wrap"
      px="3"
      pt="2"
      color="fg.muted"
      flexShrink="0"
    >
      {path.map((step, i) => (
        <Fragment key={step.id}>
          {i > 0 && <ChevronRight size={13} />}
          <Step folder={step} last={i === path.length - 1} />
        </Fragment>
      ))}
    </Flex>
  );
}
