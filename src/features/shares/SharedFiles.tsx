import { Box, Button, Flex } from "@chakra-ui/react";
import { useQuery } from "@tanstack/react-query";
import { ChevronRight, Download, FileQuestion, Folder } from "lucide-react";
import { Fragment, useState } from "react";
import { useTranslation } from "react-i18next";
import { ERRORS } from "#core/contract/errors.ts";
import type { SharedEntry, Visit } from "#core/contract/schemas/shares.ts";
import { failureOf } from "#machines/failure.ts";
import { formatDate, formatSize } from "#src/i18n/format.ts";
import { replyOptions, useList } from "#src/state/server-data.ts";
import { downloadShared } from "#src/state/visit.ts";
import { iconOf } from "#src/ui/file-icons.ts";
import { FilePreview } from "#src/ui/FilePreview.tsx";
import { ListRow } from "#src/ui/ListRow.tsx";
import { QuietButton } from "#src/ui/QuietButton.tsx";
import { Empty, Loaded } from "#src/ui/states.tsx";
import { ToolButton } from "#src/ui/ToolButton.tsx";

const ROWS_AT_ONCE = 200;

type Place = Pick<SharedEntry, "id" | "name" | "size">;

function Preview({ id, name, size }: Place) {
  const address = useQuery({ ...replyOptions("getSharedUrl", { body: { kind: "preview", id } }), gcTime: 0 });
  const { error } = address;
  if (error && failureOf(error).code === ERRORS.shareViewOnly.code)
    return <Empty icon={FileQuestion} title={name} text={error.message} />;
  return <Loaded query={address}>{({ url }) => <FilePreview name={name} size={size ?? 0} url={url} />}</Loaded>;
}

function Entries({ id, mayDownload, onOpen }: { id: string; mayDownload: boolean; onOpen: (entry: Place) => void }) {
  const { t } = useTranslation();
  const [shown, setShown] = useState(ROWS_AT_ONCE);
  function row(entry: SharedEntry) {
    const { name, size, updatedAt } = entry;
    const Icon = size === null ? Folder : iconOf(name);
    const detail = size === null ? undefined : `${formatSize(size)} · ${formatDate(updatedAt)}`;
    const download = () => downloadShared({ kind: size === null ? "zip" : "file", id: entry.id });
    return (
      <ListRow
        key={entry.id}
        icon={<Icon size={16} />}
        title={name}
        detail={detail}
        minH="44px"
        onOpen={() => onOpen(entry)}
      >
        {mayDownload && <ToolButton icon={Download} label={t("shares.downloadNamed", { name })} onClick={download} />}
      </ListRow>
    );
  }
  return (
    <Loaded query={useList("listSharedEntries", { params: { id }, query: {} })}>
      {(entries) => (
        <Box maxW="800px" mx="auto" py="2">
          {entries.length === 0 && <Empty icon={Folder} title={t("shares.empty")} text={t("shares.emptyHelp")} />}
          <ul>{entries.slice(0, shown).map(row)}</ul>
          {entries.length > shown && (
            <QuietButton m="4" onClick={() => setShown(shown + ROWS_AT_ONCE)}>
              {t("common.showMore")}
            </QuietButton>
          )}
        </Box>
      )}
    </Loaded>
  );
}

export function SharedFile({ visit: { subjectId, name, size } }: { visit: Visit }) {
  return (
    <Box as="main" flex="1" minH="0">
      <Preview id={subjectId} name={name} size={size} />
    </Box>
  );
}

export function SharedFolder({ visit: { subjectId, name, rights } }: { visit: Visit }) {
  const [below, setBelow] = useState<Place[]>([]);
  const path = [{ id: subjectId, name, size: null }, ...below];
  const here = path.at(-1)!;
  return (
    <Flex as="main" direction="column" flex="1" minH="0" bg="bg.panel">
      <Flex as="nav" align="center" wrap="wrap" px="2" py="1" borderBottomWidth="1px">
        {path.map((place, depth) => (
          <Fragment key={place.id}>
            {depth > 0 && <ChevronRight size={14} />}
            <Button variant="ghost" colorPalette="gray" maxW="60" onClick={() => setBelow(below.slice(0, depth))}>
              <Box as="span" truncate>
                {place.name}
              </Box>
            </Button>
          </Fragment>
        ))}
      </Flex>
      <Box key={here.id} flex="1" minH="0" overflowY="auto">
        {here.size === null ? (
          <Entries id={here.id} mayDownload={rights === "download"} onOpen={(entry) => setBelow([...below, entry])} />
        ) : (
          <Preview {...here} />
        )}
      </Box>
    </Flex>
  );
}
