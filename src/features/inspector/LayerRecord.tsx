import { Box, Button, Flex, Stack, Text } from "@chakra-ui/react";
import { useTranslation } from "react-i18next";
import type { Layer } from "#core/contract/schemas/layers.ts";
import { formatDate } from "#src/i18n/format.ts";
import { zoomTo } from "#src/state/map-focus.ts";
import { useLayerReport, useReadOnly } from "#src/state/project.ts";
import { useList, useWrite } from "#src/state/server-data.ts";
import { systemTitle } from "#src/ui/coordinates.ts";
import { Notes } from "#src/ui/notes.tsx";
import { Facts, Section } from "#src/ui/Panel.tsx";
import { Loaded } from "#src/ui/states.tsx";

export function LayerReport({ layer }: { layer: Layer }) {
  const { t, i18n } = useTranslation();
  const source = useLayerReport(layer);
  if (!layer.version.importId) return null;
  return (
    <Section title={t("inspector.report")}>
      <Loaded query={source}>
        {({ files, report }) => (
          <>
            <Facts
              rows={[
                [t("import.file"), files[0]!.path],
                [t("inspector.kept"), report?.kept.toLocaleString(i18n.language)],
                [t("inspector.skipped"), report?.skipped.toLocaleString(i18n.language)],
              ]}
            />
            {/* The datum shift stands under the system, which may have changed since the import. */}
            <Notes notes={report?.notes.filter(({ code }) => !code.startsWith("datum")) ?? []} />
          </>
        )}
      </Loaded>
    </Section>
  );
}

export function LayerHistory({ layer }: { layer: Layer }) {
  const readOnly = useReadOnly();
  const restore = useWrite("restoreLayerVersion", ["layer"]);
  const { t } = useTranslation();
  return (
    <Section title={t("inspector.history")}>
      <Loaded query={useList("listLayerVersions", { params: { id: layer.id }, query: {} })}>
        {(versions) => (
          <Stack as="ol" gap="2">
            {versions.map(({ id, number, cause, count, placement, createdAt }) => (
              <Box as="li" key={id}>
                <Flex justify="space-between" align="baseline" gap="2">
                  {number}. {t(`inspector.cause.${cause}`)}
                  <Text textStyle="caption" color="fg.muted" fontVariantNumeric="tabular-nums" flexShrink="0">
                    {formatDate(createdAt)}
                  </Text>
                </Flex>
                <Text textStyle="caption" color="fg.muted">
                  {t("layers.pointCount", { count })} ·{" "}
                  {placement ? systemTitle(placement.system) : t("layers.notPlaced")}
                </Text>
                {id !== layer.version.id && (
                  <Button
                    disabled={readOnly !== null}
                    title={readOnly ?? undefined}
                    variant="plain"
                    h="5"
                    p="0"
                    border="0"
                    textStyle="caption"
                    aria-label={t("inspector.restoreVersion", { number })}
                    onClick={() => restore.mutate({ params: { id }, query: {} }, { onSuccess: () => zoomTo(layer) })}
                  >
                    {t("inspector.restore")}
                  </Button>
                )}
              </Box>
            ))}
          </Stack>
        )}
      </Loaded>
    </Section>
  );
}
