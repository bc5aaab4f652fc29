import { Box, Center, chakra, Image, Text } from "@chakra-ui/react";
import { useQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { useTranslation } from "react-i18next";
import { type PreviewKind, previewKindOf } from "#core/contract/previews.ts";
import { fetchText } from "#src/api/download.ts";
import { formatSize } from "#src/i18n/format.ts";
import { iconOf } from "./file-icons.ts";
import { Empty, Loaded } from "./states.tsx";

const TEXT_BYTES = 100_000;

function TextPreview({ url, size }: { url: string; size: number }) {
  const { t } = useTranslation();
  const text = useQuery({
    queryKey: ["textPreview", url],
    gcTime: 0,
    queryFn: ({ signal }) => fetchText(url, TEXT_BYTES, signal),
  });
  return (
    <Box boxSize="full" overflow="auto" p="3" tabIndex={0}>
      <Loaded query={text}>
        {(content) => (
          <Box as="pre" dir="ltr" fontFamily="mono" textStyle="caption">
            {content}
          </Box>
        )}
      </Loaded>
      {size > TEXT_BYTES && (
        <Text color="fg.muted" mt="2">
          {t("files.previewCut", { size: formatSize(TEXT_BYTES) })}
        </Text>
      )}
    </Box>
  );
}

/** Fills its parent. `url` is a signed preview address. A page is shown as its source, and never runs. */
export function FilePreview({ name, size, url }: { name: string; size: number; url: string }) {
  const { t } = useTranslation();
  const [failed, setFailed] = useState<string>();
  const onError = () => setFailed(url);
  const views: Record<PreviewKind, ReactNode> = {
    image: <Image src={url} alt={name} maxH="full" maxW="full" objectFit="contain" onError={onError} />,
    pdf: <chakra.iframe src={url} title={name} boxSize="full" />,
    video: <chakra.video src={url} controls maxH="full" maxW="full" onError={onError} />,
    text: <TextPreview url={url} size={size} />,
  };
  const kind = previewKindOf(name);
  return (
    <Center boxSize="full" minH="0" bg="bg.subtle" overflow="hidden">
      {kind && failed !== url ? (
        views[kind]
      ) : (
        <Empty icon={iconOf(name)} title={t("files.noPreview")} text={t("files.noPreviewHelp")} />
      )}
    </Center>
  );
}
