import { Box, Table, Text } from "@chakra-ui/react";
import { useTranslation } from "react-i18next";
import { SHAPES } from "#core/survey/features.ts";
import type { LayerSummary } from "#core/survey/import-review.ts";

/** What a GIS or CAD file holds. Its column names and first names show at once whether the encoding is right. */
export function FileLayers({ layers }: { layers: LayerSummary[] }) {
  const { t } = useTranslation();
  const listed = (items: string[]) => items.join(t("common.comma"));
  const contentOf = ({ shapes, groups, model }: LayerSummary) =>
    model
      ? t(`import.model.${model.kind}`, { count: model.size })
      : listed([
          ...SHAPES.flatMap((shape) => (shapes[shape] ? t(`import.shapes.${shape}`, { count: shapes[shape] }) : [])),
          ...(groups > 1 ? [t("import.groups", { count: groups })] : []),
        ]);

  return (
    <Box
      overflow="auto"
      maxH="340px"
      borderWidth="1px"
      rounded="md"
      tabIndex={0}
      role="group"
      aria-label={t("import.layers")}
    >
      <Table.Root
        size="sm"
        css={{
          "& td": { verticalAlign: "top", borderColor: "border.muted" },
          "& tbody tr:last-of-type td": { border: "0" },
        }}
      >
        <Table.Header>
          <Table.Row bg="bg.subtle">
            {["layer", "content", "system"].map((heading) => (
              <Table.ColumnHeader key={heading} px="3" textStyle="caption" color="fg.muted">
                {t(`import.heading.${heading}`)}
              </Table.ColumnHeader>
            ))}
          </Table.Row>
        </Table.Header>
        <Table.Body>
          {layers.map((layer) => (
            <Table.Row key={layer.name} bg="transparent">
              <Table.Cell px="3" fontWeight="medium" minW="110px" overflowWrap="anywhere">
                {layer.name}
              </Table.Cell>
              <Table.Cell px="3" minW="180px" overflowWrap="anywhere">
                {contentOf(layer)}
                {layer.columns.length > 0 && (
                  <Text textStyle="caption" color="fg.muted" lineClamp="2">
                    {t("import.columns", { names: listed(layer.columns) })}
                  </Text>
                )}
                {layer.examples.length > 0 && (
                  <Text textStyle="caption" color="fg.muted" lineClamp="2">
                    {t("import.examples", { texts: listed(layer.examples) })}
                  </Text>
                )}
              </Table.Cell>
              <Table.Cell px="3" minW="130px" color={layer.system ? undefined : "fg.muted"} overflowWrap="anywhere">
                {layer.system ?? t("import.notPlaced")}
              </Table.Cell>
            </Table.Row>
          ))}
        </Table.Body>
      </Table.Root>
    </Box>
  );
}
