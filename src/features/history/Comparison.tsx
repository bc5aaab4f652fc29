import { Box, Table } from "@chakra-ui/react";
import { useTranslation } from "react-i18next";
import type { Field } from "#core/survey/editing/merge.ts";
import type { Feature } from "#core/survey/features.ts";
import { fieldLines, fieldTitle } from "./field-text.ts";

export interface Side {
  title: string;
  /** Null where it is deleted. */
  feature: Feature | null;
}

interface LinesProps {
  field: Field;
  feature: Feature;
  other: Feature | null;
  geographic: boolean;
}

/** Of several lines, those that the other side has too step back. */
function Lines({ field, feature, other, geographic }: LinesProps) {
  const { t } = useTranslation();
  const others = other ? fieldLines(t, field, other, feature, geographic) : [];
  return fieldLines(t, field, feature, other, geographic).map((line, at) => (
    <Box key={at} color={others[at] === line ? "fg.muted" : undefined}>
      <bdi>{line || "—"}</bdi>
    </Box>
  ));
}

/** One or two states of a feature side by side, a field to a row. */
export function Comparison({ sides, fields, geographic }: { sides: Side[]; fields: Field[]; geographic: boolean }) {
  const { t } = useTranslation();
  return (
    <Table.Root
      size="sm"
      tableLayout="fixed"
      textStyle="caption"
      css={{
        "& :is(th, td)": { px: "1", py: "1", bg: "transparent", verticalAlign: "top", overflowWrap: "anywhere" },
        "& tr": { bg: "transparent" },
      }}
    >
      <Table.Header>
        <Table.Row>
          <Table.Cell w="24%" />
          {sides.map(({ title }, at) => (
            <Table.ColumnHeader key={at} color="fg.muted">
              {title}
            </Table.ColumnHeader>
          ))}
        </Table.Row>
      </Table.Header>
      <Table.Body>
        {fields.map((field, row) => (
          <Table.Row key={field}>
            <Table.Cell as="th" scope="row" color="fg.muted" fontWeight="normal" textAlign="start">
              {fieldTitle(t, field)}
            </Table.Cell>
            {sides.map(({ feature }, at) =>
              feature ? (
                <Table.Cell key={at} fontVariantNumeric="tabular-nums">
                  <Lines
                    field={field}
                    feature={feature}
                    other={sides[1 - at]?.feature ?? null}
                    geographic={geographic}
                  />
                </Table.Cell>
              ) : (
                row === 0 && (
                  <Table.Cell key={at} rowSpan={fields.length} color="fg.error">
                    {t("editing.deleted")}
                  </Table.Cell>
                )
              ),
            )}
          </Table.Row>
        ))}
      </Table.Body>
    </Table.Root>
  );
}
