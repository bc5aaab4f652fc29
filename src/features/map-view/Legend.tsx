import { Circle, Flex, Spinner, Stack, Text } from "@chakra-ui/react";
import { useIsFetching } from "@tanstack/react-query";
import { useTranslation } from "react-i18next";
import type { Layer } from "#core/contract/schemas/layers.ts";
import { useSheet } from "#src/map/use-sheet.ts";
import { indexOptions } from "#src/state/layer-data.ts";
import { useLayers, useProject, useProjectOpen, useProjects } from "#src/state/project.ts";
import { isFiltering, useTableQuery } from "#src/state/table-query.ts";
import { FLOATING } from "./floating.ts";

function Entry({
  colour,
  name,
  remark,
  loading,
}: {
  colour: string;
  name: string;
  remark?: string;
  loading?: boolean;
}) {
  return (
    <Flex as="li" align="center" gap="2">
      {loading ? <Spinner boxSize="2.5" flexShrink="0" /> : <Circle size="2.5" bg={colour} />}
      <Text truncate>{name}</Text>
      {remark && <Text color="fg.muted">{remark}</Text>}
    </Flex>
  );
}

function LayerEntry({ layer: { id, name, style, version } }: { layer: Layer }) {
  const { t } = useTranslation();
  const filtered = isFiltering(useTableQuery(id));
  const loading = useIsFetching({ queryKey: indexOptions(version).queryKey }) > 0;
  return (
    <Entry colour={style.colour} name={name} remark={filtered ? t("map.filtered") : undefined} loading={loading} />
  );
}

export function Legend() {
  const { t } = useTranslation();
  const { layers } = useSheet();
  const elsewhere = (useLayers().data?.length ?? 0) - layers.length;
  const synthetic = useProject().data?.synthetic;
  const hasFootprints = useProjects().data?.some(({ footprint }) => footprint);
  const overview = !useProjectOpen() && hasFootprints;
  const visible = layers.filter(({ style }) => style.visible).reverse();
  if (visible.length === 0 && !overview) return null;
  return (
    <Stack
      as="ul"
      aria-label={t("map.legend")}
      gap="1"
      px="2.5"
      py="2"
      maxW="min(260px, 100%)"
      overflowY="auto"
      textStyle="caption"
      {...FLOATING}
    >
      {overview && <Entry colour="accent.solid" name={t("projects.title")} />}
      {visible.map((layer) => (
        <LayerEntry key={layer.id} layer={layer} />
      ))}
      {elsewhere > 0 && (
        <Text as="li" color="fg.muted">
          {t("map.elsewhere", { count: elsewhere })}
        </Text>
      )}
      {synthetic && (
        <Text as="li" color="fg.muted">
          {t("projects.synthetic")}
        </Text>
      )}
    </Stack>
  );
}
