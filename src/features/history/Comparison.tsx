import { Table } from "@chakra-ui/react";
import { useTranslation } from "react-i18next";
import type { Field } from "#core/survey/editing/merge.ts";
import type { Feature } from "#core/survey/features.ts";
import { rowsOf } from "./field-text.ts";

interface Side {
  title: string;
  /** Null where it is deleted. */
  feature: Feature | null;
}

const LOOK = {
  "& :is(th, td)": { px: "1", py: "0.5", verticalAlign: "top", overflowWrap: "anywhere" },
  "& tr": { bg: "transparent" },
};

/** One or two states of a feature side by side. What the two have in common steps back. */
export function Comparison({ sides, fields, geographic }: { sides: Side[]; fields: Field[]; geographic: boolean }) {
  const { t } = useTranslation();
  const features = sides.flatMap(({ feature }) => feature ?? []);
  const rows = fields.flatMap((field) => rowsOf(t, field, features, geographic));
  return (
    <Table.Root size="sm" tableLayout="fixed" textStyle="caption" fontVariantNumeric="tabular-nums" css={LOOK}>
      <Table.Header>
        <Table.Row>
          <Table.Cell w="26%" />
          {sides.map(({ title }, at) => (
            <Table.ColumnHeader key={at} color="fg.muted">
              {title}
            </Table.ColumnHeader>
          ))}
        </Table.Row>
      </Table.Header>
      <Table.Body>
        {rows.map(({ title, values }, row) => (
          <Table.Row key={row} color={values[0] === values[1] ? "fg.muted" : undefined}>
            <Table.Cell as="th" scope="row" color="fg.muted" fontWeight="normal" textAlign="start">
              {title}
            </Table.Cell>
            {sides.map(({ feature }, at) =>
              feature ? (
                <Table.Cell key={at}>
                  <bdi>{values[features.indexOf(feature)] || "—"}</bdi>
                </Table.Cell>
              ) : (
                row === 0 && (
                  <Table.Cell key={at} rowSpan={rows.length} color="fg.error">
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
