import { Table } from "@chakra-ui/react";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import type { Field } from "#core/survey/editing/merge.ts";
import type { Feature } from "#core/survey/features.ts";
import { QuietButton } from "#src/ui/QuietButton.tsx";
import { rowsOf } from "./field-text.ts";

interface Side {
  title: string;
  /** Null where it is deleted. */
  feature: Feature | null;
}

const VERTICES = { atFirst: 6, more: 100 };

const LOOK = {
  "& :is(th, td)": { px: "1", py: "0.5", verticalAlign: "top", overflowWrap: "anywhere" },
  "& tr": { bg: "transparent" },
};

/** One or two states of a feature side by side. What the two have in common steps back. */
export function Comparison({ sides, fields, geographic }: { sides: Side[]; fields: Field[]; geographic: boolean }) {
  const { t } = useTranslation();
  const [listed, setListed] = useState(VERTICES.atFirst);
  const features = sides.flatMap(({ feature }) => feature ?? []);
  const rows = fields.flatMap((field) => rowsOf(t, field, features, geographic, listed));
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
        {rows.map(({ title, values, same, unlisted }, row) =>
          unlisted ? (
            <Table.Row key={row}>
              <Table.Cell colSpan={features.length + 1}>
                <QuietButton onClick={() => setListed(listed + VERTICES.more)}>{title}</QuietButton>
              </Table.Cell>
            </Table.Row>
          ) : (
            <Table.Row key={row} color={same ? "fg.muted" : undefined}>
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
          ),
        )}
      </Table.Body>
    </Table.Root>
  );
}
